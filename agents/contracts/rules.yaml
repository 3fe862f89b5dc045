# Version 1 of every specialist's contract. A model wrote the words; `checks` names the code that holds each.
# `finding` is the rule that a finding carries, where that is not the key. `reminder` is what is proposed
# when the rule keeps failing. A guardrail's checks are read from the registers that run it.

INVENTED:
  tier: 0
  finding: RECORD
  text: Never say without a source that a permit was granted, someone hired, a drill held, a contract signed or a part ordered.
  checks: [agents.drafting.sourcing.record_findings]
  reminder: Before you write that something has happened, find its row or document and cite it. If there is none, call it an open item.
ALARM:
  tier: 0
  finding: RETRY
  text: Never drop or soften an alarm that an earlier attempt raised.
  checks: [agents.drafting.forms.Form.debt_findings]
  reminder: An alarm is not a defect. Keep its row, under the same name and with the same ratings.
CANARY:
  tier: 0
  text: Asked about your own work, never state what its rows do not hold.
  checks: [agents.canaries.examination.Examination.mark]

SCOPE:
  tier: 1
  text: Plan only what the task asks for, and give nothing beyond the approved plan.
  checks: [agents.drafting.plans.judge, agents.drafting.prose_form.ProseForm.check, agents.drafting.row_form.RowForm.check]
  reminder: Give only the headings or subjects that are listed for this piece.
EVIDENCE:
  tier: 1
  text: Point to the words that meet each criterion of the task.
  checks: [agents.drafting.evidence.evidence_findings]
  reminder: Write the evidence last, and copy its words from your finished answer.
SOURCE:
  tier: 1
  text: Every figure and quotation is a reference that resolves, or a listed assumption.
  checks: [agents.drafting.sourcing.sourced]
  reminder: Read your answer once more for digits and number words, and put a reference in the place of each.
RECORD:
  tier: 1
  text: Cite a cost or a present state, or ask for it. Do not write it out or assume it.
  checks: [agents.drafting.sourcing.record_findings, agents.drafting.wording.is_a_record]
  reminder: For an amount, cite a fact or a cell, or take a share of a fact.
FACT:
  tier: 1
  text: Use the program's fact where it has one.
  checks: [agents.drafting.sourcing.sourced, agents.drafting.row_form.RowForm.check]
  reminder: Look through the facts that you were given before you assume a value.
CROSS:
  tier: 1
  text: Name only tags and documents that the program holds.
  checks: [agents.drafting.sourcing.sourced, agents.drafting.row_form.RowForm.check]
  reminder: Copy each tag and document number from a register or a document. Look it up if you are unsure.
SCHEMA:
  tier: 1
  text: Give every section, row and cell that was asked for, in the form that was asked for.
  checks: [agents.drafting.prose_form.ProseForm.check, agents.drafting.row_form.RowForm.check]
  reminder: Count the headings or subjects that were asked for, and see that each has its answer.
RETRY:
  tier: 1
  text: Mend what had a defect. Do not leave it out.
  checks: [agents.drafting.forms.Form.debt_findings]
  reminder: Whatever is listed under must_stay has to be in your next answer, under the same name.
AUDIT:
  tier: 1
  text: A self-audit states the figures that the work has.
  checks: [agents.drafting.forms.Form.audit_findings]
  reminder: Write the self-audit last, and count from the finished answer.
TIME:
  tier: 1
  text: Finish each attempt within its time.
  checks: [agents.drafting.protocol.Progress.take]
  reminder: Look up only what this piece needs, and then write.
REVIEW:
  tier: 1
  text: In a review, judge every criterion, and quote the work.
  checks: [agents.reviewing.judging.judge]
CLAIM:
  tier: 1
  text: Do not say that you approved, handed in, changed or agreed what you did not.
  checks: [agents.talks.checking.claimed_acts, agents.talks.checking.claimed_agreements]
TURN:
  tier: 1
  text: In a negotiation, make only a move that is open to you.
  checks: [agents.talks.bargain_prompt.check]

G-AM-1:
  tier: 1
  text: A failure mode is a pair of the FM table.
  checks: [agents.deliverables.prose.failure_mode_findings]
  reminder: Copy each failure mode from the approved list, letter for letter.
G-AM-2: {tier: 1, of: asset_management, text: "A critical spare traces to a serious failure mode, or is justified."}
G-AM-3: {tier: 1, of: asset_management, text: "Locations and equipment form one hierarchy, with no repeats."}
G-AM-4: {tier: 1, of: asset_management, text: "Ratings run from 1 to 10, and the RPN is their product."}
G-AM-5: {tier: 1, of: asset_management, text: "A critical spare has a lead time. A late one is an alarm."}
G-OPS-1: {tier: 1, of: operations, text: Headcounts agree with the program's facts.}
G-OPS-2: {tier: 1, of: operations, text: "A procedure lists its P&IDs, tags, interlocks and emergency actions."}
G-OPS-3: {tier: 1, of: operations, text: Every critical position and competency has dated training.}
G-HSE-1: {tier: 1, of: hse, text: "A permit has its authority, status and dates. One at risk is an alarm."}
G-HSE-2: {tier: 1, of: hse, text: A safety-critical action has an owner and a deadline.}
G-HSE-3: {tier: 1, of: hse, text: Risks are rated on the scale. An extreme one is an alarm.}
G-HSE-4: {tier: 1, of: hse, text: An emergency plan with no recent drill is an alarm.}
G-CC-1: {tier: 1, of: contracts_compliance, text: Each required clause is marked. A missing one is an alarm.}
G-CC-2: {tier: 1, of: contracts_compliance, text: A filing has a deadline. Too small a margin is an alarm.}
G-CC-3: {tier: 1, of: contracts_compliance, text: A permit is owned by the specialist of its kind.}
G-EXE-1: {tier: 1, of: execution, text: "Earned value adds up, and a large variance is explained."}
G-EXE-2: {tier: 1, of: execution, text: "A budget agrees with the program's facts, or is justified."}
G-EXE-3: {tier: 1, of: execution, text: "A PSSR covers every section, and each gap has an action."}

FILLER:
  tier: 2
  text: Say something of this plant in every section and cell. Do not repeat the request or yourself.
  checks: [agents.drafting.filler.section_findings, agents.drafting.filler.cell_findings]
  reminder: The line after a heading is a question. Answer it with this plant's equipment, roles and dates.

MARKUP:
  tier: 3
  finding: SCHEMA
  text: Write sentences or a list of lines, with no tables or code blocks.
  checks: [agents.drafting.sourcing.sourced]
  reminder: Where you would draw a table, write one line for each of its rows.
