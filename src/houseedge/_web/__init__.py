"""The local web page and its API. A route reads its fields, calls an answer and sends the report on."""
