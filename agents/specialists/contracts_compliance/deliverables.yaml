# What contracts and compliance delivers. The outlines are model-written.

contracts: {title: Contract register, form: register, document_code: REG, skill_group: procurement, confidential: true}
filings: {title: Regulatory filings, form: register, document_code: REG, skill_group: permits_regulatory}

contract_review: {title: Contract review, form: compiled, document_code: REP, skill_group: legal_compliance, confidential: true}
filings_status: {title: Filings status, form: compiled, document_code: REP, skill_group: permits_regulatory}

compliance_matrix:
  title: Compliance matrix
  form: prose
  document_code: REP
  skill_group: legal_compliance
  facts: [schedule.commissioning_start, schedule.commercial_operation]
  regulations: [Applicable law]
  outline:
    Applicable law: The labour, tax, sector and land rules that bind the operation.
    Licences and permits: The construction and regulatory approvals needed, and the step that each one holds.
    Filings: What must be lodged with which authority, and by when.
    Owners and evidence: Who answers for each obligation, and what shows that it is met.

contracting_strategy:
  title: Contracting strategy
  form: prose
  document_code: STR
  skill_group: procurement
  facts: [contracts.om_contracts_total, schedule.commissioning_start]
  outline:
    Services to buy: The operating and maintenance services, utilities and supplies to be contracted.
    Packages: How they are grouped, and the form of pricing for each. Values belong in the register.
    Market: Capable suppliers, sole sources and local content.
    Standard terms: The position on scope, terms, KPIs, penalties, warranty and insurance.

procurement_plan:
  title: Procurement plan
  form: prose
  document_code: PLN
  skill_group: procurement
  facts: [contracts.om_contracts_total, hse.regulatory_permits, schedule.commissioning_start]
  outline:
    Packages and need dates: Each contract and the day on which it must be working. Values belong in the register.
    Tender schedule: Dates for enquiry, bids, award and mobilisation, counted back from the need date.
    Evaluation: How bidders are qualified and compared, and who may award.
    Permit constraints: The packages that cannot start until a permit is granted.
    First fills and consumables: What must be in stock for commissioning and the first months.
    Supply risks: What could come late, and the fallback for each.

long_lead_plan:
  title: Long-lead purchasing plan
  form: prose
  document_code: PLN
  skill_group: procurement
  facts: [schedule.commissioning_start]
  outline:
    Items: The spares and supplies whose lead time threatens commissioning.
    Order dates: The last day to order each, allowing for manufacture, freight and customs.
    Expediting: Who follows each order, and the milestones that are checked.
    Fallbacks: Loans, rentals or faster freight if an item slips, and who may approve them.

contract_scope:
  title: Contract scope
  form: prose
  document_code: SPC
  skill_group: procurement
  facts: [schedule.commissioning_start, schedule.commercial_operation]
  outline:
    Scope of work: The service, its limits and exclusions, and what the owner provides.
    Terms and conditions: Term, form of pricing, variations, site rules and exit. Values belong in the register.
    KPIs and service levels: Each measure, with its target, its source and who reads it.
    Penalties: What follows when a service level is missed, and the cap.
    Warranty: What is warranted, from when, for how long and with what remedy.
    Insurance: The cover that the contractor must hold, and the proof due before it mobilises.

compliance_gap_analysis:
  title: Compliance gap analysis
  form: prose
  document_code: REP
  skill_group: legal_compliance
  facts: [schedule.commissioning_start, schedule.commercial_operation]
  regulations: [Obligations, Gaps]
  outline:
    Regulations reviewed: The uploaded regulations that were read, and the subjects for which there is none.
    Obligations: Each duty in the regulation's own words, when it applies, and the evidence that it is met.
    Gaps: Each duty that the records do not show to be met, quoted, with what is lacking.
    Actions: What closes each gap, with an owner and a date, most urgent first.
    Questions for counsel: Where the meaning or the reach of a regulation is in doubt.
  optional: [Questions for counsel]

licensing_plan:
  title: Licensing plan
  form: prose
  document_code: PLN
  skill_group: permits_regulatory
  facts: [hse.regulatory_permits, schedule.commissioning_start, schedule.commercial_operation]
  outline:
    Approvals needed: The construction permits and operating licences, and the step that each one holds.
    Sequence: What each application needs first, including the permits that HSE owns.
    Filing calendar: The day to lodge each, counted back from its need date or deadline.
    Dealing with authorities: Who prepares, signs and follows each application, and who answers queries.
    Conditions and renewals: How conditions are given owners, and how expiry dates are watched.
    Threats to start-up: The approvals that could come late, and the lawful fallback for each.
