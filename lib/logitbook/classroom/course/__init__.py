"""Sets an assignment and grades it. docs/classroom.md gives the formats and limits."""
