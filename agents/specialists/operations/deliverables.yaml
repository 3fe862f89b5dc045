# What operations delivers. The outlines are model-written.

staffing: {title: Staffing register, form: register, document_code: REG, skill_group: workforce, confidential: true}
training: {title: Training register, form: register, document_code: REG, skill_group: workforce}
sops: {title: SOP register, form: register, document_code: REG, skill_group: operations}
checklist: {title: Readiness checklist, form: register, document_code: REG, skill_group: operations}

staffing_status: {title: Staffing status, form: compiled, document_code: REP, skill_group: workforce}
training_status: {title: Training status, form: compiled, document_code: REP, skill_group: workforce}
sop_status: {title: SOP status, form: compiled, document_code: REP, skill_group: operations, safety_critical: true}

operating_model:
  title: Operating model
  form: prose
  document_code: STR
  skill_group: operations
  facts: [workforce.total_fte, workforce.shift_pattern, workforce.crews, design.capacity]
  outline:
    Operating philosophy: How the plant will be run, from the control room and in the field, and how far it is automated.
    Shifts and crews: The roster, the make-up of a crew, and cover for leave and training.
    Organisation: Departments, reporting lines, and who decides what on shift.
    Own and contracted work: What the owner's people do and what is bought in, with the reason.
    Interfaces: How operations works with maintenance, the laboratory, supply and the site's neighbours.

staffing_plan:
  title: Staffing plan
  form: prose
  document_code: PLN
  skill_group: workforce
  facts:
    - workforce.total_fte
    - workforce.operations_fte
    - workforce.maintenance_fte
    - workforce.support_fte
    - workforce.shift_pattern
    - workforce.crews
    - schedule.commissioning_start
  outline:
    Headcount: Positions by department and crew, adding up to the agreed FTE. Salaries belong in the register.
    Critical positions: The roles without which a crew cannot run the plant safely.
    Hiring waves: Who starts when, counted back from the training that they need before commissioning.
    Labour market: Where candidates will come from, local hiring commitments and the scarce trades.
    Onboarding and retention: Medicals, induction, housing and transport, and how people are kept through start-up.

competency_framework:
  title: Competency framework
  form: prose
  document_code: MAN
  skill_group: workforce
  facts: [workforce.crews]
  outline:
    Competencies by position: What each position must know and be able to do.
    Critical competencies: Those that a person must hold before working unsupervised, licences included.
    Levels: What separates a trainee, a competent worker and an assessor.
    Assessment: Who assesses, on what evidence, and how often it is repeated.

training_plan:
  title: Training plan
  form: prose
  document_code: PLN
  skill_group: workforce
  facts: [workforce.total_fte, workforce.crews, schedule.commissioning_start]
  outline:
    Training needs: The gap between the people being hired and the competency framework.
    Modules: The module for each critical competency, with its provider and length.
    Schedule: Dates by crew, tied to the hiring waves and finished before commissioning.
    Practice: Simulator time, vendor courses, and placements at operating plants.
    Assessment and records: How competence is signed off, and what happens when someone fails.

change_plan:
  title: Change management plan
  form: prose
  document_code: PLN
  skill_group: culture_hris
  facts: [workforce.total_fte, schedule.commercial_operation]
  outline:
    What changes for whom: The groups affected, and what each must do differently.
    Culture: The behaviours that the operation needs, and where today's differ.
    Sponsors: Who leads the change in each group, and what is asked of them.
    Actions: What builds awareness, desire, knowledge, ability and reinforcement, and when.
    Measures: How adoption is measured, and what sets off further action.

operations_manual:
  title: Operations manual
  form: prose
  document_code: MAN
  skill_group: operations
  safety_critical: true
  facts: [design.capacity, design.product, workforce.shift_pattern]
  outline:
    Process description: What each area does, with its P&IDs and main equipment tags.
    Operating limits: Safe upper and lower limits, what follows a deviation, and how to correct it.
    Start-up and shutdown: The sequence across areas, for normal and emergency cases.
    Alarms and interlocks: What trips what, and who may authorise a bypass.
    Shift routines: Rounds, sampling, logs and handover between crews.
    Procedures: The SOPs that each area needs, with their authors and the state of each draft.

ramp_up_plan:
  title: Ramp-up plan
  form: prose
  document_code: PLN
  skill_group: operations
  facts: [design.capacity, schedule.commissioning_start, schedule.commercial_operation, schedule.steady_state_target]
  outline:
    Ramp-up curve: Output by month as a share of design, and the comparable plants behind it.
    Steps and hold points: What must be shown at each rate before going to the next.
    Expected constraints: The likely bottlenecks and early failures, with the response to each.
    Extra support: Vendors, specialists and added shifts, and when they leave.
    Steady state: The measures that end the ramp-up, and who declares it.

sop:
  title: Standard operating procedure
  form: prose
  document_code: SOP
  skill_group: operations
  safety_critical: true
  facts: [workforce.shift_pattern]
  outline:
    Purpose and scope: The one task covered, where it starts and ends, and the roles that carry it out.
    Equipment and drawings: The equipment tags, and the P&ID references with their revisions.
    Hazards and prerequisites: What can cause harm, and the permits, protection and plant state needed before the first step.
    Safety interlocks: Each trip and permissive, what sets it off, what it does and who may reset it.
    Steps: The actions in order, each with its role, its tag and the response to expect.
    Emergency actions: The signs that call for stopping, how the plant is made safe, and who is told.
    Training and review: The linked training module, the review cycle, and the events that bring a review forward.

shutdown_plan:
  title: Shutdown plan
  form: prose
  document_code: PLN
  skill_group: operations
  safety_critical: true
  facts: [design.capacity, workforce.shift_pattern]
  outline:
    Scope and end state: Which systems stop, which stay live, and the condition in which each is left.
    Preparation: Inventories, utilities, people and notices that must be in place before the rate is cut.
    Stopping sequence: The order of stopping across areas, with the hold points and who releases each.
    Making safe: Draining, flushing, purging, isolation and the handover to maintenance.
    Restart: The checks on taking the plant back, and the order and rate of starting.
    Contingencies: What is done if power, a utility or an isolation fails part of the way through.
