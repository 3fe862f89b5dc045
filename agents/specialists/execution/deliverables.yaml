# What execution delivers. The outlines are model-written.

evm: {title: Earned value, form: register, document_code: REG, skill_group: project_controls}
opex: {title: OPEX model, form: register, document_code: REG, skill_group: finance, confidential: true}
pssr: {title: PSSR checklist, form: register, document_code: REG, skill_group: commissioning, safety_critical: true}
systems: {title: Systems register, form: register, document_code: REG, skill_group: commissioning}
punch: {title: Punch list, form: register, document_code: REG, skill_group: commissioning}

evm_report: {title: EVM report, form: compiled, document_code: REP, skill_group: project_controls}
opex_report: {title: OPEX report, form: compiled, document_code: REP, skill_group: finance, confidential: true}
pssr_report: {title: PSSR report, form: compiled, document_code: REP, skill_group: commissioning, safety_critical: true}

or_schedule:
  title: Integrated OR schedule
  form: prose
  document_code: PLN
  skill_group: project_management
  facts: [schedule.or_program_start, schedule.commissioning_start, schedule.commercial_operation]
  outline:
    Project milestones: The engineering, construction and commissioning dates that readiness must meet.
    Work breakdown: The OR work by workstream, in the elements that earned value will use.
    Interfaces with the project: What the EPC contractor and the OR team owe each other, and when.
    Critical path: The chain that decides the start-up date, and its float.
    Baseline control: How the schedule is updated, and who may change the baseline.

budget_estimate:
  title: Budget estimate
  form: prose
  document_code: EST
  skill_group: finance
  facts: [financials.or_budget, financials.capex_budget, schedule.commercial_operation]
  outline:
    Basis of estimate: Scope, exclusions, currency, price date and expected accuracy.
    Cost by workstream: The estimate for each element of the work breakdown, adding up to the OR budget.
    Phasing: Spending by quarter up to commercial operation.
    Contingency: The amount, the risks that it covers, and who may release it.
    Benchmarks: The budget as a share of CAPEX, against comparable projects.
  optional: [Benchmarks]

commissioning_plan:
  title: Commissioning plan
  form: prose
  document_code: PLN
  skill_group: commissioning
  safety_critical: true
  facts: [schedule.commissioning_start, schedule.commercial_operation, design.capacity]
  outline:
    Systems and sequence: The systems, their boundaries, and the order in which they are made live.
    Stages: What starts and ends pre-commissioning, cold commissioning and first feed.
    Roles: What the project, the vendors and the operating crews do at each stage.
    Prerequisites: The permits, contracts, utilities and first fills that each stage needs.
    Pre-start-up safety review: When each area is reviewed, and who may authorise its start.
    Performance test and custody: The acceptance criteria, and how care and control pass to operations.

completion_report:
  title: Mechanical completion report
  form: prose
  document_code: REP
  skill_group: construction
  from_people: true
  facts: [schedule.commissioning_start]
  outline:
    Status by system: The certificates signed, and the forecast for the rest.
    Punch list: Open items by category, with those that prevent start-up named.
    Tests and loop checks: Pressure tests, flushing, and instrument loops proved.
    Operability walk-downs: What operators and maintainers found, and what was done about it.
    Preservation: How installed equipment is being protected until it runs.

controls_plan:
  title: Project controls plan
  form: prose
  document_code: PLN
  skill_group: project_controls
  facts: [financials.or_budget, schedule.or_program_start, schedule.commissioning_start]
  outline:
    Baseline: The scope, schedule and budget against which performance is measured, and who holds each part.
    Rules of credit: How each kind of work earns value, and the evidence that it needs.
    Reporting cycle: The cut-off, the sources of progress and cost, and who reads the result.
    Thresholds and forecasts: The variances that call for action, and how final cost and dates are forecast.
    Risk and contingency: How uncertainty is analysed, and who may release contingency.
    Change control: How a change is raised, assessed, approved and taken into the baseline.

recovery_plan:
  title: Recovery plan
  form: prose
  document_code: PLN
  skill_group: project_controls
  facts: [schedule.current_spi, schedule.commissioning_start]
  outline:
    Position: The elements that are behind, by how much, and which of them hold start-up.
    Causes: Why each is behind, as its owner reports it.
    Options: The ways to recover, with the time gained, the resources and the risk of each.
    Recommended actions: What to do, with an owner and a date for each.
    Checkpoints: How recovery will be measured, and what is decided if it fails.

lifecycle_cost_analysis:
  title: Life-cycle cost analysis
  form: prose
  document_code: EST
  skill_group: finance
  facts: [design.design_life_years, schedule.commercial_operation]
  outline:
    Decision and options: The choice to be made, and the options that deliver the same duty.
    Basis: Period, discount rate, currency, price date and the treatment of tax and inflation.
    Costs: Purchase, operation, maintenance, downtime and disposal for each option, with their sources.
    Comparison: The present cost of each option, and what drives the difference.
    Sensitivity: The inputs that could change the ranking, and how far each would have to move.
    Recommendation: The preferred option, and what to confirm before committing to it.

preservation_plan:
  title: Preservation plan
  form: prose
  document_code: PLN
  skill_group: construction
  facts: [schedule.construction_start, schedule.commissioning_start]
  outline:
    Equipment and exposure: What will stand idle, for how long, and what threatens it at this site.
    Storage: Receipt checks, and the conditions in which each class of equipment is kept.
    Routines: The tasks and intervals for each class, with the vendor's instructions that govern them.
    Custody and records: Who preserves at each stage, what is logged, and how it is audited.
    Return to service: What is removed, refilled and tested before first run, and what follows a lapse.

operability_review:
  title: Operability review plan
  form: prose
  document_code: PLN
  skill_group: construction
  facts: [schedule.construction_start, schedule.commissioning_start]
  outline:
    Scope and timing: The areas to review, in the model and in the field, while change is still cheap.
    Team: The operators, maintainers and engineers who take part, and what they need beforehand.
    Checks: What to look for in access, isolation, lifting, draining, sampling and labelling.
    Findings: How each is recorded and ranked, and whether it is a punch item or a design change.
    Close-out: Who verifies a correction, and what must be closed before mechanical completion.
