# Phrases by which a request is routed here when no model decides. Model-written, in English and Spanish.
# Case, accents, English endings and words such as "of" and "de" make no difference.

groups:
  maintenance_strategy: [maintenance, reliability, availability, failure, breakdowns, MTBF, MTTR, Weibull, root cause,
    RCA, condition monitoring, vibration, predictive, lubrication, asset, mantenimiento, mantención, confiabilidad,
    fallas]
  spare_parts_inventory: [inventory, stock, stock levels, warehouse, min-max, MRO, reorder point, VED, bill of materials,
    parts, inventario, bodega]
  sap_implementation: [master data, failure catalogues, order types, work centres, data migration, datos maestros]
  turnaround: [outage, overhaul, reline, scope freeze]
  work_management: [planners, SMRP, schedule compliance, weekly schedule, wrench time, ISO 55001]

types:
  locations: [functional locations, location hierarchy, asset hierarchy, ubicaciones técnicas]
  equipment: [equipment register, equipment list, asset register, tag list, listado de equipos]
  fmeca: [FMECA, FMEA, failure modes, AMEF, modos de falla]
  pm_plans: [PM plans, preventive maintenance, preventative maintenance, maintenance plans, PM tasks, task lists,
    mantenimiento preventivo, pautas de mantenimiento]
  spares: [spares register, spares list, spare parts list, list of spares, listado de repuestos]
  criticality_report: [criticality, criticality analysis, criticality ranking, critical equipment, criticidad]
  fmeca_summary: [FMECA summary, summarise the FMECA, summarize the FMECA, RPN]
  spares_report: [spares report, spares status, status of spares]
  cmms_status: [CMMS status, SAP status, CMMS readiness]
  asset_policy: [asset management policy, asset policy, SAMP, ISO 55000, gestión de activos]
  maintenance_strategy: [maintenance strategy, RCM, reliability centred, reliability centered, run to failure,
    estrategia de mantenimiento]
  maintenance_manual: [maintenance manual, maintenance procedure, repair, troubleshooting, manual de mantenimiento]
  cmms_blueprint: [CMMS, SAP, SAP PM, Maximo, EAM, blueprint]
  spares_strategy: [spares, spare parts, critical spares, insurance spares, capital spares, spares strategy, repuestos]
  work_management_manual: [work management, work orders, work requests, backlog, planning and scheduling,
    órdenes de trabajo]
  turnaround_plan: [turnaround, major shutdown, maintenance shutdown, annual shutdown, major maintenance,
    parada de planta, parada mayor, mantención mayor]
