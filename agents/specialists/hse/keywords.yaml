# Phrases by which a request is routed here when no model decides. Model-written, in English and Spanish.
# Case, accents, English endings and words such as "of" and "de" make no difference.

groups:
  process_safety: [safety, process safety, hazard, hazardous, risk, incident, accident, injury, near miss, explosion,
    toxic, fire, leak, PPE, critical controls, PSM, seguridad, riesgo, peligro, incendio]
  environmental: [environment, environmental, monitoring, emissions, dust, noise, groundwater, water quality, effluent,
    waste, spill, biodiversity, wildlife, carbon, greenhouse, ESG, sustainability, EIA, ambiental, medio ambiente,
    emisiones, residuos, polvo, monitoreo]
  permits_safety_environmental: [permit, authorisation, authorization, SERNAGEOMIN, SMA, SEREMI, permiso, autorización]

types:
  permits: [permits register, permit list, list of permits, permit tracker, registro de permisos]
  permit_register: [permit status, status of permits, permit report, estado de los permisos]
  permitting_plan: [permitting plan, environmental permit, safety permit, environmental licence, environmental license,
    environmental approval, discharge permit, emissions permit, water permit, waste permit, explosives permit,
    permiso ambiental, permisos ambientales, permiso de seguridad, permiso sanitario]
  risks: [risk register, registro de riesgos, matriz de riesgos]
  hazop_actions: [HAZOP, HAZOP actions, HAZOP recommendations]
  drills: [drills register, drill records, drill log]
  risk_heat_map: [heat map, heatmap, mapa de calor]
  process_safety_status: [process safety status]
  risk_assessment: [risk assessment, risk analysis, assess the risks, hazard analysis, HAZID, bow-tie, bowtie, LOPA, JSA,
    job safety analysis, evaluación de riesgos, análisis de riesgos]
  hse_plan: [HSE, HSE plan, safety plan, health and safety, safety management, occupational health, fatigue, hygiene,
    TRIR, salud ocupacional, plan de seguridad]
  safe_work_system: [permit to work, work permit, PTW, lockout, lock out, tagout, LOTO, isolation, confined space,
    hot work, working at height, permiso de trabajo, bloqueo, espacios confinados]
  emergency_response_plan: [emergency, emergency response, emergency plan, evacuation, rescue, brigade, drills, muster,
    emergencia, plan de emergencia, evacuación, simulacro]
  environmental_plan: [environmental plan, environmental management, environmental monitoring, waste management,
    manejo ambiental]
  hse_obligations: [HSE obligations, environmental obligations, environmental commitments, safety obligations,
    compromisos ambientales]
  hse_gap_analysis: [HSE gaps, safety gaps, safety regulation, environmental regulation, safety law, environmental law,
    ISO 45001, ISO 14001, reglamento de seguridad]

# What puts a permit on this side of the boundary.
permits: [safety, environmental, EIA, RCA, discharge, emissions, effluent, water, waste, tailings, explosives,
  hazardous, radioactive, fire, sanitary, SERNAGEOMIN, SMA, SEREMI, seguridad, ambiental, ambientales, sanitario,
  relaves, explosivos, residuos]
