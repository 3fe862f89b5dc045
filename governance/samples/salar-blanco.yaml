# The demo's second program. It is model-written, about a fictional lithium carbonate plant, three weeks
# before gate G1 on 2026-12-21.
project:
  name: "Salar Blanco Lithium Plant"
  code: "LI-002"
  client: "Example Minerals"
  phase: "Detailed Engineering"
  timezone: "America/Santiago"
  timeline:
    or_start: "2026-08-03"
    commissioning_start: "2028-04-03"
    commercial_operation: "2028-09-04"
  scope: {operations: true, asset_management: false, hse: true, contracts_compliance: false, execution: true}
  facts:
    schedule: {or_program_start: "2026-08-03", commissioning_start: "2028-04-03", commercial_operation: "2028-09-04"}
    workforce: {total_fte: 140, shift_pattern: "7x7", crews: 4}
    financials: {capex_budget: 780000000, or_budget: 11000000}
    design: {capacity: "20,000 t a year", product: "Lithium carbonate, battery grade", altitude_masl: 3400}
  gates:
    - {gate: G0, name: "OR Mandate", target_date: "2026-09-28"}
    - {gate: G1, name: "OR Strategy Approved", target_date: "2027-01-11"}
    - {gate: G2, name: "OR Plans Complete", target_date: "2027-07-05"}
    - {gate: G3, name: "Ready for Commissioning", target_date: "2028-03-06"}
    - {gate: G4, name: "Ready for Operations", target_date: "2028-08-07"}

# Hazard, likelihood, consequence, controls and owner.
risks:
  - [Hydrochloric acid leak at the unloading bay, 2, 4, Bunded bay with a scrubber and showers, Plant manager]
  - [Fire in boron solvent extraction, 2, 5, "Detection, foam and earthed pipework", Process superintendent]
  - [Scald from hot soda ash solution, 3, 3, Closed sample points and flange guards, Process superintendent]
  - [Quicklime dust at the slaker, 3, 2, Extraction hood and sealed transfer, Process superintendent]
  - [Fall into an evaporation pond, 2, 4, "Escape ladders, lifelines and work in pairs", Ponds superintendent]
  - [Brine leak through a torn pond liner, 3, 3, Leak survey after each salt harvest, Ponds superintendent]
  - [Entanglement in the product centrifuge, 1, 4, Interlocked lid and isolation procedure, Maintenance manager]
  - [Collision on the salt flat road, 3, 4, Speed limiters and no driving at night, Plant manager]

# What its people write, by task and heading.
prose:
  charter:
    Mandate: Example Minerals sets up this program so that Salar Blanco makes battery-grade product in its first year. The project director sponsors it.
    Scope: The ponds, the carbonate plant and the people who will run them. Maintenance and contracts are prepared by the company's shared services.
    Definition of ready: Crews hired and trained, procedures approved, permits granted, and enough concentrated brine in the ponds to feed the plant.
    Gates and authority: The director decides G0 to G4. A safety matter goes to the HSE lead at once.
    Constraints: Brine takes over a year to concentrate, so the ponds are operated long before the plant is built.
  team_structure:
    Team: The director, the manager and three leads, who give this program a day a week until G1.
    Responsibilities: Each lead answers for one workstream. The manager also keeps the documents until a controller is hired.
    Meetings: The leads meet every second week, and the steering committee before each gate.
    Passage to operations: A ponds superintendent is hired after G1, and the plant manager after G2.
  or_schedule:
    Project milestones: First brine to the ponds, permanent power, and first carbonate.
    Work breakdown: People, procedures, permits, commissioning and handover, each split between the ponds and the plant.
    Interfaces with the project: The engineer supplies the process description and the control narrative. The OR team reviews both for operability.
    Critical path: Operating model, staffing plan, hiring, training, procedures, then the pre-start-up safety review.
    Baseline control: The schedule is updated monthly. Only the director may change the baseline.
  stakeholder_map:
    Stakeholder groups: The board, two battery makers who will buy the product, the water authority, and the herding community at the edge of the salt flat.
    Influence and interest: The water authority can limit pumping. The buyers decide when the product is qualified.
    Concerns: The community asks about the level of the lagoons. The buyers ask about magnetic particles and sodium.
    Engagement: The director meets the community quarterly, and its own monitors read the wells with ours.
  budget_estimate:
    Basis of estimate: US dollars at today's prices, accurate to about 25%. First fills of soda ash and lime are excluded.
    Cost by workstream: Of 11.0 million, people and procedures take 5.8, safety and permits 1.7, and management and commissioning support 3.5.
    Phasing: A quarter is spent by G2, most of it on the pond crew.
    Contingency: It covers a second round of product qualification. The director releases it.
    Benchmarks: The budget is 1.4% of CAPEX, since a small plant needs much the same preparation as a large one.

# Captured at G0.
lessons:
  - {workstream: governance, went: well, title: Reading the library first shortened the charter, happened: Another program's conditions for start-up needed only one more for the ponds., recommendation: Read the library before each deliverable is started., for_types: [or_charter]}
  - {workstream: governance, went: badly, title: Shared leads put the older program first, happened: Two meetings were lost to the other plant's gate., recommendation: Keep the two programs' gates a month apart.}
  - {workstream: hse, went: well, title: Borrowed pond operators found two hazards, happened: They added the torn liner and the night drive to the register., recommendation: Bring operators to the risk workshop., for_types: [risks]}
  - {workstream: hse, went: badly, title: The brine analysis was two years old, happened: Boron was scored from a sample of another well., recommendation: Ask for the date and the source of each analysis., tags: [brine]}
  - {workstream: execution, went: badly, title: The ponds were missing from the project schedule, happened: Filling them was one line with no links., recommendation: Plan pond filling as a start-up of its own., for_types: [or_schedule]}
  - {workstream: operations, went: well, title: A visit to a working plant settled the scope, happened: The team saw that product qualification belongs to readiness., recommendation: Visit a plant like yours before the charter is signed., for_gates: [G0]}
