"""All that can be done through the hub. Nothing here approves, signs or decides."""

from agents.hub.tool import Tool
from agents.hub.tools import claiming, handing_in, messages, reading, reporting, working_together

TOOLS = {
    tool.name: tool
    for tool in (
        Tool.of(reading.program_status, only_reads=True),
        Tool.of(reading.list_tasks, only_reads=True),
        Tool.of(claiming.claim_task),
        Tool.of(claiming.heartbeat),
        Tool.of(reading.get_facts, only_reads=True),
        Tool.of(reading.search_documents, only_reads=True),
        Tool.of(handing_in.validate_register, only_reads=True),
        Tool.of(handing_in.submit_deliverable),
        Tool.of(messages.send_message),
        Tool.of(messages.receive_messages, only_reads=True),
        Tool.of(working_together.open_negotiation),
        Tool.of(working_together.signal_struggle),
        Tool.of(working_together.request_review),
        Tool.of(reporting.report_rule),
    )
}
