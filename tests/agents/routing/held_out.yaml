# Model-written and model-labelled after the keywords were fixed. Do not tune the keywords on these.
When do we have to bring the lab analysts on board so they are ready in time: OPS workforce staffing_plan
New starters need to learn the DCS, put something together: OPS workforce training_plan
Instructions for the night crew on switching over the filter presses: OPS operations sop
How should we bring the kiln down safely when the power fails: OPS operations shutdown_plan
Month by month tonnage targets until we reach design capacity: OPS operations ramp_up_plan
A manual that tells operators how the evaporation ponds are run: OPS operations operations_manual
Definir la dotación del área de chancado: OPS workforce staffing_plan
Training on SAP for the maintenance planners: OPS workforce training_plan
List the ways the thickener drive can fail and their effects: AM maintenance_strategy fmeca
Decide what to keep on the shelf for the cyclone feed pumps: AM spare_parts_inventory spares_strategy
Inspection routes and intervals for the conveyors: AM maintenance_strategy pm_plans
Get Maximo ready for go-live: AM sap_implementation cmms_blueprint
Organise the ten-day stop for relining the ball mill: AM turnaround turnaround_plan
Gearbox bearings keep failing, find out why and what to change: AM maintenance_strategy maintenance_strategy
Análisis de criticidad de los equipos de molienda: AM maintenance_strategy criticality_report
Bow-tie for a tailings pipeline rupture: HSE process_safety risk_assessment
Rules for entering tanks and isolating them first: HSE process_safety safe_work_system
Prepare for an earthquake or a flash flood on site: HSE process_safety emergency_response_plan
We still lack the authorisation to discharge treated effluent: HSE permits_safety_environmental permitting_plan
How will we keep flamingos away from the brine ponds: HSE environmental environmental_plan
Manage altitude sickness and fatigue among contractors: HSE process_safety hse_plan
Tramitar los permisos ambientales sectoriales pendientes: HSE permits_safety_environmental permitting_plan
Get the municipality to sign off the camp buildings for occupancy: CC permits_regulatory licensing_plan
Go to market for a three-year reagent supply: CC procurement procurement_plan
Write the KPIs and service levels for the crane hire agreement: CC procurement contract_scope
The transformer takes 60 weeks to deliver, work out when to order it: CC procurement long_lead_plan
List every law that applies to us and who answers for it: CC legal_compliance compliance_matrix
Preparar las bases técnicas para el contrato de aseo industrial: CC procurement contract_scope
In what order do we energise and water-test the systems: EXE commissioning commissioning_plan
What will it cost to run the plant each year: EXE finance opex
Is it cheaper over twenty years to use HDPE or rubber-lined steel: EXE finance lifecycle_cost_analysis
Piping is late and eating our float, give me options: EXE project_controls recovery_plan
Walk the 3D model with operators to check valve access: EXE construction operability_review
Actualizar el cronograma integrado con los hitos del proyecto: EXE project_management or_schedule
Tell suppliers which manuals and datasheets they owe us and when: GOV document_management vendor_document_plan
Keep the unions and the local villages informed during start-up: GOV communications communication_plan
Two slides for the CEO on where we stand: GOV communications executive_briefing
Who does what in the readiness team: GOV governance team_structure
Buy a birthday cake for Marta: none
Reset my email password: none
