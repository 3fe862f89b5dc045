# Phrases by which a request is routed here when no model decides. Model-written, in English and Spanish.
# Case, accents, English endings and words such as "of" and "de" make no difference.

groups:
  workforce: [workforce, technicians, employees, staff, personnel, people, labour market, labor market,
    onboarding, retention, knowledge capture, expert knowledge, job descriptions, positions, apprentices,
    operadores, trabajadores, mano de obra, cargos]
  operations: [control room, shift, crews, operating KPIs, production, throughput, run the plant, operate the plant,
    turno, sala de control, producción]
  culture_hris: [culture, behaviours, behaviors, sponsors, HRIS, HR system, human resources, payroll system, morale,
    supervisors, cultura, recursos humanos]

types:
  staffing: [staffing register, staffing list, list of positions]
  training: [training register, training records, training matrix]
  sops: [SOP register, SOP list, list of SOPs, list of procedures, procedures register, master list of procedures]
  checklist: [readiness checklist, start-up checklist, starter checklist]
  staffing_status: [staffing status, hiring status, hiring progress, recruitment status, vacancies]
  training_status: [training status, training progress, training completion]
  sop_status: [SOP status, status of SOPs, status of procedures]
  staffing_plan: [staffing, staffing plan, headcount, FTE, hiring, hiring plan, hiring schedule, recruit, recruitment,
    manning, manpower, org chart, organisation design, organization design, organisation chart, how many operators,
    how many people, workforce plan, dotación, reclutamiento, contratación de personal, organigrama]
  competency_framework: [competency, competencies, competency framework, competency matrix, skills, skills matrix,
    qualifications, competencias]
  training_plan: [training, training plan, training programme, training program, courses, curriculum, simulator,
    induction, capacitación, plan de capacitación, entrenamiento, cursos]
  operating_model: [operating model, operating philosophy, operations strategy, roster, shift pattern, shift rotation,
    modelo operacional, sistema de turnos]
  sop: [SOP, procedure, operating procedure, standard operating procedure, work instruction, operating instructions,
    step by step, procedimiento, instructivo]
  operations_manual: [operations manual, operator handbook, plant manual, manual de operación, manual de operaciones]
  ramp_up_plan: [ramp-up, rampup, ramp-up plan, ramp-up curve, nameplate, steady state, curva de producción]
  shutdown_plan: [shutdown, shutdown plan, shut down, restart, emergency shutdown, detención de planta]
  change_plan: [change management, change plan, organisational change, organizational change, resistance, ADKAR,
    way of working, culture assessment, gestión del cambio]
