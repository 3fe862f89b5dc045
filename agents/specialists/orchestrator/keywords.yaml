# Phrases by which a request is routed here when no model decides. Model-written, in English and Spanish.
# Case, accents, English endings and words such as "of" and "de" make no difference.

groups:
  governance: [governance, gate review, steering committee, status report, gobernanza]
  communications: [community, announcement, RFI, town hall, comunidad]
  document_management: [drawings, revisions, MOC, management of change, archive, planos]
  orchestration: [coordinate, across workstreams, coordinar]

types:
  or_charter: [charter, mandate, terms of reference, acta de constitución]
  team_structure: [team structure, OR team, readiness team, RACI, roles and responsibilities]
  kpi_dashboard: [KPI, KPIs, dashboard, scorecard, indicators, indicadores, tablero]
  lessons_learned: [lessons, lessons learned, lessons learnt, retrospective, lecciones aprendidas]
  stakeholder_map: [stakeholders, stakeholder map, stakeholder analysis, partes interesadas, grupos de interés]
  communication_plan: [communication, communication plan, newsletter, comunicación, comunicaciones]
  executive_briefing: [briefing, executive briefing, executive summary, board paper, board presentation,
    resumen ejecutivo, directorio]
  adoption_roadmap: [adoption, adoption roadmap, adopción]
  document_management_plan: [document control, document management, document numbering, naming convention,
    transmittals, control documental, gestión documental]
  vendor_document_plan: [vendor documents, vendor documentation, vendor data, vendor manuals, supplier documents, VDRL,
    documentos de proveedores]
