"""The periodic reports and the briefing, as pure functions of one reading of the program."""
