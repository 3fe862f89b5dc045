# Phrases by which a request is routed here when no model decides. Model-written, in English and Spanish.
# Case, accents, English endings and words such as "of" and "de" make no difference.

groups:
  project_management: [schedule, milestones, EPC, EPCM, interfaces, handover, timeline, critical path, hitos]
  project_controls: [forecast, variance, baseline, Monte Carlo, S-curve, change control, progress report, avance]
  finance: [cost, finance, financial, CAPEX, contingency, cash flow, cost centres, costos, financiero]
  construction: [construction, walkdown, walk-down, as-built, installed, construcción]
  commissioning: [start-up, startup, loop checks, turnover, energisation, energization, first feed, performance test,
    custody, arranque]

types:
  evm: [earned value register, earned value data, EVM data]
  evm_report: [EVM, earned value, SPI, CPI, estimate at completion, valor ganado]
  opex: [OPEX, OPEX model, operating cost, running costs, cost model, costos de operación, costos operacionales]
  opex_report: [OPEX report, OPEX summary]
  pssr: [PSSR, pre-startup safety review, pre-start-up safety review, pre-start safety review,
    revisión de seguridad previa]
  systems: [systems register, list of systems]
  punch: [punch list, punchlist, punch items, lista de pendientes]
  pssr_report: [PSSR report, PSSR status]
  or_schedule: [OR schedule, integrated schedule, master schedule, readiness schedule, Gantt, work breakdown, WBS,
    cronograma, programa maestro]
  budget_estimate: [budget, cost estimate, estimate the cost, presupuesto]
  lifecycle_cost_analysis: [life-cycle cost, lifecycle cost, LCC, NPV, IRR, payback, business case,
    total cost of ownership, ciclo de vida, evaluación económica]
  commissioning_plan: [commissioning, commissioning plan, pre-commissioning, precommissioning, cold commissioning,
    hot commissioning, puesta en marcha, comisionamiento]
  completion_report: [mechanical completion, punch list, punchlist, completion report, término mecánico]
  controls_plan: [project controls, cost control, rules of credit, control de proyectos]
  recovery_plan: [recovery plan, recover the schedule, behind, behind schedule, catch up, delay, slippage, accelerate,
    plan de recuperación, atraso]
  preservation_plan: [preservation, idle, mothball, lay-up, preservación]
  operability_review: [operability review, maintainability review, constructability review, model review, design review,
    operabilidad, mantenibilidad]
