-- The headers that carry a trace beside traceparent, such as tracestate, as a JSON object.
alter table onceward.commands add trace_headers text;
