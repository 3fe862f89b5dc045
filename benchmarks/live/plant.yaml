# A fictional plant, model-written. Every task is small, and independent of the others.
project:
  name: Trial plant
  code: TRIAL
  template: none
  timeline: {or_start: 2026-01-05, commissioning_start: 2098-06-02, commercial_operation: 2098-12-01}
  gates: [{gate: G1, target_date: 2098-01-06, deliverables: []}]
  facts:
    workforce: {total_fte: 120, crews: 4, shift_pattern: 7x7}
    contracts: {om_contracts_total: 9}
    financials: {or_budget: 9000000}
    design: {capacity: "20,000 t a year", product: Lithium carbonate, design_life_years: 25}
  registers: {equipment: equipment.csv}
  tasks:
    - {key: fmeca, type: fmeca, duration_days: 1}
    - {key: risks, type: risks, duration_days: 1}
    - {key: competency_framework, type: competency_framework, duration_days: 1}
    - {key: asset_policy, type: asset_policy, duration_days: 1}
    - {key: contracting_strategy, type: contracting_strategy, duration_days: 1}
    - {key: long_lead_plan, type: long_lead_plan, duration_days: 1}
    - {key: compliance_matrix, type: compliance_matrix, duration_days: 1}
    - {key: stakeholder_map, type: stakeholder_map, duration_days: 1}
    - {key: handover, title: Shift handover routine, type: document, agent: agent-operations, duration_days: 1}
    - {key: spills, title: Acid spill response, type: document, agent: agent-hse, duration_days: 1}
    - {key: budget, title: Use of the OR budget, type: document, agent: agent-execution, duration_days: 1}
