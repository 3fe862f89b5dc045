# Phrases by which a request is routed here when no model decides. Model-written, in English and Spanish.
# Case, accents, English endings and words such as "of" and "de" make no difference.

groups:
  procurement: [contract, contractor, supplier, vendor, purchase, buy, sourcing, quotations, negotiate, contrato,
    proveedores, compras, adquisiciones]
  legal_compliance: [legal, law, regulation, legislation, compliance, compliant, statutory, audit, liability, claims,
    clauses, tax, ley, normativa, cumplimiento]
  permits_regulatory: [permit, licence, license, regulator, regulatory, municipal, municipality, concession, easement,
    permiso, licencia, patente]

types:
  contracts: [contract register, contract list, list of contracts, registro de contratos]
  filings: [filings, regulatory filings, filing register, statutory returns]
  filings_status: [filings status, status of filings, filing deadlines]
  contract_review: [contract review, review the contracts, terms and conditions, warranty, penalty, penalty clauses,
    revisión de contratos]
  compliance_matrix: [compliance matrix, legal register, legal obligations, legal requirements, matriz legal,
    matriz de cumplimiento]
  compliance_gap_analysis: [compliance gaps, gap analysis, labour law, labor law, labour code, código del trabajo,
    ley laboral]
  contracting_strategy: [contracting strategy, contract strategy, outsource, make or buy, contract packages,
    estrategia de contratación]
  procurement_plan: [procurement, procurement plan, tender, RFP, RFQ, bids, bidders, vendor evaluation, first fills,
    licitación, plan de compras]
  long_lead_plan: [long-lead, expedite, purchase orders, lead times, órdenes de compra]
  contract_scope: [contract scope, scope of work, scope of services, statement of work, SLA, service levels,
    service agreement, bases técnicas, alcance del contrato]
  licensing_plan: [licensing plan, building permit, construction permit, regulatory permit, municipal permit,
    occupancy permit, operating licence, operating license, business licence, business license, land use, zoning,
    permiso de construcción, permiso de edificación, patente municipal, recepción municipal]

# What puts a permit on this side of the boundary.
permits: [building, construction, regulatory, municipal, municipality, occupancy, zoning, land use, easement, concession,
  import permit, export, customs, operating licence, operating license, business licence, business license, construcción,
  edificación, patente, servidumbre]
