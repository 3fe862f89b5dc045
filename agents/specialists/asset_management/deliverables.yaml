# What asset management delivers. The outlines are model-written.

locations: {title: Functional locations, form: register, document_code: REG, skill_group: sap_implementation}
equipment: {title: Equipment register, form: register, document_code: REG, skill_group: sap_implementation}
fmeca: {title: FMECA worksheet, form: register, document_code: REG, skill_group: maintenance_strategy}
pm_plans: {title: PM plans, form: register, document_code: REG, skill_group: maintenance_strategy}
spares: {title: Spares register, form: register, document_code: REG, skill_group: spare_parts_inventory}

criticality_report: {title: Criticality report, form: compiled, document_code: REP, skill_group: maintenance_strategy}
fmeca_summary: {title: FMECA summary, form: compiled, document_code: REP, skill_group: maintenance_strategy}
spares_report: {title: Spares report, form: compiled, document_code: REP, skill_group: spare_parts_inventory}
cmms_status: {title: CMMS status, form: compiled, document_code: REP, skill_group: sap_implementation}

asset_policy:
  title: Asset management policy
  form: prose
  document_code: STR
  skill_group: maintenance_strategy
  facts: [design.design_life_years, design.capacity]
  outline:
    Principles: What the owner commits to in caring for the assets over their life.
    Objectives: Targets for availability, reliability and maintenance cost.
    Criticality method: The consequences and limits that make an item class A, B or C.
    Responsibilities: Who owns the assets, their data and their maintenance strategies.

maintenance_strategy:
  title: Maintenance strategy
  form: prose
  document_code: STR
  skill_group: maintenance_strategy
  failure_modes: true
  facts:
    - assets.total_equipment_count
    - assets.a_critical
    - assets.b_important
    - assets.c_general
    - assets.pm_plans_required
    - workforce.maintenance_fte
    - workforce.shift_pattern
  outline:
    Approach by criticality: Which classes get condition monitoring, fixed-interval work or run to failure.
    Dominant failure modes: The highest risks of the FMECA, as approved mechanisms and causes, with the task against each.
    Preventive program: The PM plans to be built, statutory inspections included.
    Shutdowns: The cycle of major stops and what drives it.
    Resources: Trades, workshops, tools and contractors, within the agreed headcount.
    Measures: The indicators that show whether the strategy works, and when it is reviewed.

cmms_blueprint:
  title: CMMS blueprint
  form: prose
  document_code: PLN
  skill_group: sap_implementation
  facts: [assets.cmms_system, assets.functional_locations]
  outline:
    Hierarchy and coding: The levels of functional locations, and the rules for codes and tags.
    Master data: The fields that each record needs, their source and their owner.
    Configuration: Work centres, order types, failure catalogues and user roles.
    Interfaces: Links to stores, purchasing, finance and the plant historian.
    Loading and testing: The order of the loads, their checks, and the test that allows go-live.

spares_strategy:
  title: Spare parts strategy
  form: prose
  document_code: STR
  skill_group: spare_parts_inventory
  failure_modes: true
  facts: [assets.a_critical, schedule.commissioning_start]
  outline:
    Classes of spares: What makes a spare critical, insurance, commissioning or routine.
    Justification: How each critical spare is traced to a failure mode.
    Stock levels: How minimum and maximum stock follow from lead time and use.
    Long-lead items: The parts that must be ordered first to arrive before commissioning.
    Storage: Warehousing, preservation, and the handling of repairable parts.

work_management_manual:
  title: Work management manual
  form: prose
  document_code: MAN
  skill_group: work_management
  facts: [assets.cmms_system, workforce.maintenance_fte]
  outline:
    Identifying work: How a request is raised, screened and given a priority.
    Planning and scheduling: What a ready job contains, and how the weekly schedule is agreed.
    Doing the work: Permits, isolation, and how urgent work breaks into the schedule.
    Closing and learning: The history and failure codes recorded, and when a failure is investigated.
    Measures: Schedule compliance, backlog and the share of planned work, with their targets.

maintenance_manual:
  title: Maintenance manual
  form: prose
  document_code: MAN
  skill_group: maintenance_strategy
  failure_modes: true
  facts: [assets.cmms_system, workforce.maintenance_fte]
  outline:
    Equipment covered: The tags, their duty and criticality, and the vendor documents relied on.
    Safe maintenance: The energies, isolations, permits and lifts that work on this equipment involves.
    Routine tasks: Inspection, lubrication and replacement, each with its failure mode, interval, trade and limit.
    Fault finding: Symptoms, their likely causes, and the checks that tell them apart.
    Repair and overhaul: The main jobs, with their spares, special tools and hold points.
    Return to service: The tests before handing back, and the history to be recorded.

turnaround_plan:
  title: Turnaround plan
  form: prose
  document_code: PLN
  skill_group: turnaround
  facts: [design.capacity, workforce.maintenance_fte, schedule.commercial_operation]
  outline:
    Premise: Why the plant stops, the window, the objectives and who decides.
    Scope: The work that needs the stop, the date of the freeze, and how later work is admitted.
    Preparation: The milestones for work packages, materials, contracts and readiness reviews.
    Schedule and critical path: The sequence from feed off to stable production, and what sets its length.
    Resources and cost: Crews, contractors, cranes and site logistics, and the basis of the estimate.
    Safety and quality: Isolations, simultaneous work, inspection hold points and the checks before restart.
    Control and close-out: Daily control, the handling of discovered work, and the review afterwards.
