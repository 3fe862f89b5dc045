"""The hub: the tools that an assistant or an outside agent calls, over MCP or REST."""
