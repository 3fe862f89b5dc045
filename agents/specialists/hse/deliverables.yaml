# What HSE delivers. The outlines are model-written.

permits: {title: Permits, form: register, document_code: REG, skill_group: permits_safety_environmental}
risks: {title: Risk register, form: register, document_code: REG, skill_group: process_safety, safety_critical: true}
hazop_actions: {title: HAZOP actions, form: register, document_code: REG, skill_group: process_safety, safety_critical: true}
drills: {title: Emergency drills, form: register, document_code: REG, skill_group: process_safety, safety_critical: true}

permit_register: {title: Permit register, form: compiled, document_code: REP, skill_group: permits_safety_environmental}
risk_heat_map: {title: Risk heat map, form: compiled, document_code: REP, skill_group: process_safety, safety_critical: true}
process_safety_status: {title: Process safety status, form: compiled, document_code: REP, skill_group: process_safety, safety_critical: true}

hse_obligations:
  title: HSE obligations
  form: prose
  document_code: REP
  skill_group: environmental
  facts: [design.capacity, design.product]
  outline:
    Safety law: The safety and health rules that apply to the site, and their regulators.
    Environmental conditions: The commitments of the environmental approval that pass to operations.
    Permits needed: The safety and environmental permits, with the time that each usually takes.
    Monitoring and reporting: What must be measured and reported, how often and to whom.
    Gaps: Obligations that the design or the organisation does not yet meet.
  optional: [Gaps]
  regulations: [Safety law]

hse_plan:
  title: HSE plan
  form: prose
  document_code: PLN
  skill_group: process_safety
  safety_critical: true
  failure_modes: true
  facts: [hse.trir_target, hse.safety_permits, workforce.total_fte, schedule.commissioning_start]
  outline:
    Targets and accountability: The HSE targets, and who answers for each.
    Major hazards: The events that could kill or cause lasting harm, with their critical controls and owners.
    Process safety: Hazard studies, mechanical integrity, management of change and the pre-start-up review.
    Occupational health: Exposures, fitness for work, fatigue and health monitoring.
    Environment: Control and monitoring of water, air, waste and spills.
    Contractors: How they are selected, inducted and supervised.
    Incidents and audits: How events are reported and investigated, and how controls are verified.

safe_work_system:
  title: Permit-to-work and isolation system
  form: prose
  document_code: MAN
  skill_group: process_safety
  safety_critical: true
  facts: [schedule.commissioning_start]
  outline:
    Work that needs a permit: Hot work, confined spaces, heights, lifting, excavation and opening lines.
    Isolation: How energy is isolated, locked, proved dead and restored.
    Authorities: Who may issue, accept and close a permit, and how they are appointed.
    Simultaneous operations: How live systems are marked and controlled while construction goes on beside them.
    Field checks: How permits are audited, and what stops the work.

emergency_response_plan:
  title: Emergency response plan
  form: prose
  document_code: PLN
  skill_group: process_safety
  safety_critical: true
  facts: [workforce.total_fte, workforce.shift_pattern, schedule.commissioning_start]
  outline:
    Scenarios: The credible emergencies, drawn from the risk register and the HAZOP.
    Command: Who takes charge on every shift, and when a crisis team is called.
    Alarm and evacuation: Signals, routes, muster points and accounting for people.
    Responders and equipment: The brigade, medical care, and agreements with outside services.
    Notification: Who tells the authorities, neighbours and families, and how soon.
    Drills: Which scenarios are practised before start-up, and how findings are closed.

risk_assessment:
  title: Risk assessment
  form: prose
  document_code: HAZ
  skill_group: process_safety
  safety_critical: true
  failure_modes: true
  facts: [design.capacity, design.product]
  outline:
    Scope and method: The plant, activity or decision assessed, the documents used, and the 5×5 matrix.
    Hazards and scenarios: Each unwanted event, with its causes and its worst credible outcome.
    Existing controls: What prevents each event and what limits it, with the critical controls marked.
    Risk ratings: The likelihood and consequence of each event with today's controls, and the reasons.
    Further actions: What would lower each high or extreme risk, with an owner and a deadline.
    Acceptance and review: The risk that remains, who must decide on it, and what reopens the assessment.

environmental_plan:
  title: Environmental management plan
  form: prose
  document_code: PLN
  skill_group: environmental
  facts: [design.capacity, design.product, schedule.commissioning_start]
  outline:
    Aspects and impacts: What the operation takes, releases and disturbs, and who or what is affected.
    Commitments: The conditions of the environmental approval and permits, each with the role that answers for it.
    Controls: How water, air, noise, waste, land and wildlife are protected in normal and upset operation.
    Monitoring: What is measured, where, how and how often, with the triggers for action.
    Incidents and complaints: The response to a spill, an exceedance or a complaint, and who is notified.
    Reporting and review: Reports to authorities, ESG indicators, audits and the review of this plan.

permitting_plan:
  title: Safety and environmental permitting plan
  form: prose
  document_code: PLN
  skill_group: permits_safety_environmental
  facts: [hse.safety_permits, schedule.commissioning_start, schedule.commercial_operation]
  outline:
    Permits and authorities: Each safety and environmental permit, who grants it, and the activity that waits for it.
    Sequence: What each application depends on, and its latest date, counted back from the date of need.
    Applications: The studies and drawings that each needs, and who prepares, checks and signs it.
    Permits at risk: Those that threaten start-up, with the recovery action and the lawful fallback.
    Conditions and renewals: How conditions pass to operations, and how expiry dates are watched.
    Tracking: Who keeps the register, when a delay is escalated, and the links to permits that contracts holds.

hse_gap_analysis:
  title: HSE gap analysis
  form: prose
  document_code: REP
  skill_group: environmental
  facts: [design.capacity, design.product, schedule.commissioning_start]
  outline:
    Scope: The uploaded regulations that were read, and the sites, activities and evidence compared with them.
    Requirements: Each duty that applies, quoted from its regulation, with the reason that it applies.
    Gaps: Each duty that is unmet, partly met or without evidence, quoted, with what is missing.
    Actions: What closes each gap, in order of urgency, with an owner and the milestone that needs it.
    Not assessed: Regulations that were not uploaded, and questions that need legal advice.
  regulations: [Requirements, Gaps]
