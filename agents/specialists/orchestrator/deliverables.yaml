# What the orchestrator delivers, and the general types. The outlines are model-written.

document:
  title: Document
  form: prose
  document_code: DOC
  skill_group: orchestration
  general: true
  failure_modes: true
  outline:
    Purpose: What this document is for, and who will act on it.
    Basis: The sources and assumptions that it rests on.
    Content: The work itself.
    Open items: What is unresolved, with an owner and a date for each.
  optional: [Basis, Open items]

contribution:
  title: Contribution
  form: prose
  document_code: CON
  skill_group: orchestration
  general: true
  failure_modes: true
  facts: [schedule.commissioning_start]
  outline:
    Summary: This workstream's part of the joint deliverable, in a few sentences.
    Content: What the workstream will do or has done, with its figures and dates.
    Needs from other workstreams: What it relies on others for, and by when.
    Recommendations: What the program should decide or change.
    Open items: What is unresolved, with an owner and a date for each.
  optional: [Needs from other workstreams, Recommendations, Open items]

synthesis: {title: Synthesis, form: synthesis, document_code: SYN, skill_group: orchestration, general: true}
gate_package: {title: Gate review package, form: package, document_code: GATE, skill_group: governance, general: true}

or_charter:
  title: OR charter
  form: prose
  document_code: CHT
  skill_group: governance
  facts: [schedule.or_program_start, schedule.commissioning_start, schedule.commercial_operation, design.capacity]
  outline:
    Mandate: Why the program exists, and who sponsors it.
    Scope: The plant and workstreams covered, and what stays with the project.
    Definition of ready: The measurable conditions for start-up.
    Gates and authority: Who decides at each gate, and how matters are escalated.
    Constraints: The dates, funding and assumptions that the program must work within.

team_structure:
  title: OR team structure
  form: prose
  document_code: PLN
  skill_group: governance
  facts: [schedule.or_program_start]
  outline:
    Team: The director, manager and workstream leads, and the time that each gives.
    Responsibilities: Who is responsible, accountable, consulted and informed for each gate deliverable.
    Meetings: The regular meetings, and what each one decides.
    Passage to operations: How the team's members and duties move into the operating organisation.

stakeholder_map:
  title: Stakeholder map
  form: prose
  document_code: REP
  skill_group: communications
  facts: [schedule.commercial_operation]
  outline:
    Stakeholder groups: Who affects the start-up or is affected by it, inside and outside the company.
    Influence and interest: Where each group stands on both, and why.
    Concerns: What each group wants or fears.
    Engagement: Who looks after each relationship, by what channel and how often.

communication_plan:
  title: Communication plan
  form: prose
  document_code: PLN
  skill_group: communications
  facts: [schedule.commissioning_start, schedule.commercial_operation]
  outline:
    Audiences and messages: What each stakeholder group needs to hear in each phase.
    Channels and calendar: Reports, briefings and newsletters, with their frequency and author.
    Approval: Who clears a message before it leaves the organisation.
    Feedback: How questions and requests for information are logged and answered.

document_management_plan:
  title: Document management plan
  form: prose
  document_code: PLN
  skill_group: document_management
  facts: [schedule.or_program_start]
  outline:
    Repository and numbering: Where documents are kept, and how they are numbered.
    Review and approval: Who reviews each type, in how many days, and how revisions are marked.
    Transmittals: How documents go to and come from outside parties.
    Currency: Review intervals, and how a change reaches the documents that it affects.
    Access and retention: Who may see what, and how long records are kept.

vendor_document_plan:
  title: Vendor document requirements
  form: prose
  document_code: PLN
  skill_group: document_management
  facts: [schedule.commissioning_start]
  outline:
    Documents required: The manuals, drawings, parts lists and certificates due for each class of equipment.
    Need dates: When maintenance planning, training and commissioning need each.
    Format: Language, file types, and the tags that link a document to its equipment.
    Review and expediting: Who accepts a document, and how late ones are chased.

kpi_dashboard:
  title: KPI dashboard
  form: prose
  document_code: REP
  skill_group: governance
  facts: [financials.or_budget, hse.trir_target, schedule.commissioning_start]
  outline:
    Indicators: The measures of schedule, cost, quality and stakeholder satisfaction for each workstream.
    Targets and thresholds: The target of each, and where it turns amber and red.
    Sources: Where each figure comes from, who owns it and how often it is updated.
    Current readings: Today's figures, and the action on each one that is red.

lessons_learned:
  title: Lessons learned
  form: prose
  document_code: REP
  skill_group: governance
  from_people: true
  facts: [schedule.or_program_start, schedule.commissioning_start]
  outline:
    Outcome against plan: Dates, cost and readiness at each gate, against the charter.
    What worked: Practices to repeat, and the evidence for them.
    What did not: Problems, their causes and what they cost.
    Recommendations: What the next program should do differently, and who will carry it there.

executive_briefing:
  title: Executive briefing
  form: prose
  document_code: REP
  skill_group: communications
  facts: [schedule.commissioning_start, schedule.commercial_operation]
  outline:
    Position: Whether start-up is on course, and the evidence, in a few sentences.
    Decisions needed: Each decision, its options, the recommendation and the last day to take it.
    Main threats: What could move the start-up date, with the owner and the response for each.
    Next period: What should be finished before the next briefing.

adoption_roadmap:
  title: Adoption roadmap
  form: prose
  document_code: PLN
  skill_group: communications
  facts: [schedule.commissioning_start, schedule.commercial_operation]
  outline:
    What changes: The new systems and ways of working, and what each group must do differently.
    Waves: Who adopts what in which order, and the conditions for starting each wave.
    Support: The sponsors, training and help on shift that each wave needs.
    Measures: What shows that a change is in use, and when the old way is withdrawn.

follow_up: {title: Follow-up, form: follow_up, document_code: DOC, skill_group: document_management, general: true}
