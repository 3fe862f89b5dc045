# Sierra Verde's lessons, by the gate at which they were captured. They are model-written, about a fictional plant.
# The lead of a lesson's workstream is its author. `reuse` marks those that are approved for other programs.

G0:
  - title: A written definition of ready ended the argument about scope
    went: well
    workstream: governance
    happened: The charter listed five conditions for start-up, and the project team accepted them at one meeting.
    cause: Each condition could be measured from a register.
    effect: No later request to shrink the scope had to go to the board.
    recommendation: Put measurable conditions for start-up in the charter, and have the project director sign them.
    for_types: [or_charter]
    reuse: true
  - title: The risk workshop had no operator in the room
    went: badly
    workstream: hse
    happened: Engineers scored every hazard. Operators later added six that nobody had thought of, all in cleaning and sampling.
    cause: No operator had been hired yet.
    effect: The register was scored twice.
    recommendation: Borrow two operators from a working plant for the first risk workshop.
    for_types: [risks, risk_assessment]
    tags: [risk workshop]
    reuse: true
  - title: Leads who kept their old jobs gave the program a day a week
    went: badly
    workstream: governance
    happened: Three of five leads stayed with their former departments until after the gate.
    cause: Their release had no date.
    effect: The risk workshop was moved twice.
    recommendation: Agree a release date for each lead with their present manager, and write it into the team structure.
    for_types: [team_structure]
  - title: Tying readiness to three project milestones kept the schedules together
    went: well
    workstream: execution
    happened: Readiness tasks hang on power, first ore and first cathode, and on no other date of the project.
    effect: A monthly schedule update takes an hour.
    recommendation: Link the readiness schedule to a few milestones that the contractor is paid against.
    for_types: [or_schedule]
  - title: The EPC contract was signed without a tag list as a deliverable
    went: badly
    workstream: asset_management
    happened: The contractor owed us drawings, but no equipment data that could be loaded.
    cause: Nobody from maintenance read the contract.
    effect: The list had to be bought through a change order.
    recommendation: Have maintenance state the data that it needs, and its format, before the EPC contract is signed.
    for_gates: [G0, G1]
    tags: [equipment register, vendor document]
  - title: An early visit to the authorities showed which permits take longest
    went: well
    workstream: contracts_compliance
    happened: The regional government told us which filings it wants together, and how long each had taken for others.
    effect: Two applications were brought forward by a season.
    recommendation: Meet each authority before you plan its permits.
    tags: [permits]
G1:
  - title: The roster allowed too little relief for a site at altitude
    went: badly
    workstream: operations
    happened: The first headcount used the absence rate of a plant on the coast.
    cause: Nobody counted failed altitude medicals, or the day that people need to acclimatise.
    effect: Twelve positions had to be added, which reopened the operating model and the budget.
    recommendation: Size relief cover from the absence records of a site at the same height, before the headcount is approved.
    for_gates: [G1, G2]
    for_types: [operating_model, staffing_plan]
    tags: [roster, shift pattern]
    reuse: true
  - title: Permit conditions were buried in the environmental approval
    went: badly
    workstream: hse
    happened: The approval's annexes held forty monitoring duties that were in no list.
    cause: Only the resolution itself had been read.
    effect: One monitoring system was missing from the design, and was added late.
    recommendation: Read every annex of the environmental approval, and give each condition an owner and a date.
    for_gates: [G1]
    for_types: [hse_obligations, environmental_plan]
    tags: [permits]
    reuse: true
  - title: Numbering agreed before the first transmittal saved a renumbering
    went: well
    workstream: governance
    happened: The contractor used our document numbers and tag format from its first delivery.
    cause: The rules were a page long, and were attached to its purchase orders.
    effect: Manuals can be found by equipment tag.
    recommendation: Fix document numbers and tag format before vendors are ordered from, and attach them to every order.
    for_gates: [G1]
    for_types: [document_management_plan, vendor_document_plan]
    reuse: true
  - title: The budget left out the wages of people in training
    went: badly
    workstream: execution
    happened: Neither the project's budget nor the first year's OPEX held the crews' pay before start-up.
    cause: Each estimate took it to be in the other.
    effect: The estimate was reissued a week before the gate.
    recommendation: Draw the line between CAPEX, the readiness budget and OPEX on one page, and have all three owners sign it.
    for_types: [budget_estimate, opex]
    reuse: true
  - title: The valley communities heard of the acid trucks from a driver
    went: badly
    workstream: governance
    happened: A trial delivery passed the school before anyone had spoken to the communities about the route.
    cause: The stakeholder map listed them under water only.
    effect: Talks on the transport plan began with a complaint.
    recommendation: Map stakeholders along the supply routes too, and tell them before the first trial.
    for_types: [stakeholder_map, communication_plan]
  - title: Standard terms made the service tenders comparable
    went: well
    workstream: contracts_compliance
    happened: Every bidder priced the same scope, KPIs and penalties.
    effect: No tender needed a second round.
    recommendation: Approve standard terms before the first tender goes out.
    for_types: [contracting_strategy, procurement_plan]
G2:
  - title: Supervisors who write the procedures train their crews faster
    went: well
    workstream: operations
    happened: Shift supervisors were hired first, and each drafted the procedures of one area.
    cause: They had to walk the plant and question the vendors to do it.
    effect: They could teach their areas without the vendors.
    recommendation: Hire supervisors six months before their crews, and make the procedures their first job.
    for_gates: [G2, G3]
    for_types: [staffing_plan, training_plan, operations_manual]
    tags: [procedures]
    reuse: true
  - title: Vendor manuals came only when a payment hung on them
    went: badly
    workstream: execution
    happened: Half of the manuals were late, except from the two vendors whose orders held back a payment for them.
    cause: The other orders asked for documents, but set no date.
    effect: Failure analysis and procedure writing waited for eight weeks.
    recommendation: Tie a milestone payment to accepted manuals and parts lists in every order.
    for_gates: [G1, G2]
    tags: [vendor document]
    reuse: true
  - title: Long-lead spares were ordered after the failure analysis
    went: badly
    workstream: asset_management
    happened: Spares with a year's lead time waited for an analysis that only confirmed them.
    cause: The plan made every order follow the FMECA.
    effect: One tank shell has no float left.
    recommendation: Order the obvious insurance spares with the equipment itself.
    for_gates: [G1, G2]
    for_types: [spares, spares_strategy, long_lead_plan]
    tags: [spares]
  - title: One table of failure modes kept three analysts consistent
    went: well
    workstream: asset_management
    happened: The analysts chose from one list of mechanisms and causes, and the gateway refused any other.
    effect: Maintenance tasks could be grouped across areas.
    recommendation: Agree the table of failure modes before the first analysis starts.
    for_types: [fmeca, maintenance_strategy]
  - title: The emergency plan assumed an ambulance that is two hours away
    went: badly
    workstream: hse
    happened: A timed drive from the nearest hospital took three times what the draft allowed.
    cause: The draft was copied from a plant near a town.
    effect: A clinic and a site ambulance were added to the plan.
    recommendation: Drive the route in winter before you write down a response time.
    for_types: [emergency_response_plan, hse_plan]
  - title: Sierra Verde's single-source services were tendered like any other
    went: badly
    workstream: contracts_compliance
    happened: Rectifier service and control system support each drew one bid.
    cause: The market was not sounded first.
    effect: Two months were lost before direct talks began.
    recommendation: Negotiate single-source services while the equipment order is still open.
    for_types: [procurement_plan]

# Captured on the last working day, and waiting for approval.
waiting:
  title: Book the witness and the concentrate for a foam test together
  went: badly
  workstream: hse
  happened: The foam system was built on time, but could not be proved for want of concentrate to discharge.
  cause: The first fill was ordered, and none for the test.
  effect: A section of the pre-start-up safety review is still open.
  recommendation: Order consumables for every witnessed test with the system, and book the witness when you order.
  for_gates: [G3]
  for_types: [pssr, commissioning_plan]
