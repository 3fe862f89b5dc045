# Model-written and model-labelled, before there were any keywords. The keywords are tuned on these.
# A label is the specialist's area code, skill group and deliverable type; `none` belongs to nobody.
Work out how many operators we need per shift for the concentrator: OPS workforce staffing_plan
Prepare the hiring schedule for maintenance technicians: OPS workforce staffing_plan
Training programme for control room operators before first ore: OPS workforce training_plan
Define the competencies that a flotation operator must have: OPS workforce competency_framework
Write a procedure for starting the SAG mill: OPS operations sop
We need an SOP for unloading sulphuric acid trucks: OPS operations sop
Draft the production ramp-up curve for the first twelve months: OPS operations ramp_up_plan
Compare a 7x7 roster with 4x4 and recommend one: OPS operations operating_model
Assess resistance among supervisors to the new way of working: OPS culture_hris change_plan
Plan de capacitación para operadores de planta: OPS workforce training_plan
Procedimiento de operación del espesador de relaves: OPS operations sop
Run an FMECA on the primary crusher: AM maintenance_strategy fmeca
Develop the RCM-based maintenance strategy for Area 300: AM maintenance_strategy maintenance_strategy
Rank the equipment by criticality: AM maintenance_strategy criticality_report
Build preventive maintenance plans for the slurry pumps: AM maintenance_strategy pm_plans
Which insurance spares should we hold for the mill motors: AM spare_parts_inventory spares_strategy
Set min-max stock levels for the warehouse: AM spare_parts_inventory spares_strategy
Design the SAP PM configuration and order types: AM sap_implementation cmms_blueprint
Load the functional location hierarchy: AM sap_implementation locations
Plan the first major maintenance shutdown of the acid plant: AM turnaround turnaround_plan
Describe how work orders are prioritised and the backlog is managed: AM work_management work_management_manual
Estrategia de repuestos críticos para el chancador: AM spare_parts_inventory spares_strategy
Assess the risks of storing hydrogen peroxide next to the reagent shed: HSE process_safety risk_assessment
Close out the open HAZOP recommendations: HSE process_safety hazop_actions
What do we do if there is a chlorine leak? We need an evacuation plan: HSE process_safety emergency_response_plan
Set up lockout tagout and permit to work for the site: HSE process_safety safe_work_system
Write the health and safety plan for operations: HSE process_safety hse_plan
Dust and groundwater monitoring programme: HSE environmental environmental_plan
Get the environmental permit for the tailings dam: HSE permits_safety_environmental permitting_plan
Apply to SERNAGEOMIN for the explosives storage permit: HSE permits_safety_environmental permitting_plan
Check our gaps against the mining safety regulation: HSE environmental hse_gap_analysis
Plan de emergencia ante derrame de ácido: HSE process_safety emergency_response_plan
Obtain the building permit for the new workshop: CC permits_regulatory licensing_plan
Plan the application for the operating licence: CC permits_regulatory licensing_plan
Scope of work for the catering and camp services contract: CC procurement contract_scope
Prepare the tender for conveyor belt maintenance services: CC procurement procurement_plan
Decide which services to outsource and how to package the contracts: CC procurement contracting_strategy
Expedite the long-lead purchase orders: CC procurement long_lead_plan
Review the O&M contracts for missing warranty and penalty clauses: CC legal_compliance contract_review
Are we compliant with the labour law on working hours: CC legal_compliance compliance_gap_analysis
Licitación del servicio de transporte de personal: CC procurement procurement_plan
Sequence the cold and hot commissioning of the leach circuit: EXE commissioning commissioning_plan
Do the pre-startup safety review for solvent extraction: EXE commissioning pssr
Report SPI and CPI for this month: EXE project_controls evm_report
We are six weeks behind, propose how to catch up: EXE project_controls recovery_plan
Estimate the budget for the readiness program: EXE finance budget_estimate
Build the operating cost model for year one: EXE finance opex
NPV of buying versus leasing the haul trucks: EXE finance lifecycle_cost_analysis
How do we protect the installed motors while they sit idle until start-up: EXE construction preservation_plan
Status of mechanical completion and the punch list: EXE construction completion_report
Integrate our schedule with the EPC milestones: EXE project_management or_schedule
Plan de puesta en marcha de la planta de cátodos: EXE commissioning commissioning_plan
Map the stakeholders and their influence: GOV communications stakeholder_map
One-page briefing for the board: GOV communications executive_briefing
Define document numbering and transmittal rules: GOV document_management document_management_plan
Capture lessons learned from the last gate: GOV governance lessons_learned
Write the charter of the OR program: GOV governance or_charter
Book a table for Friday's dinner: none
Please look into that thing we discussed: none
Fix my laptop: none
