"""File formats, one column resolver and one cell parser, for every table that a user supplies.

Import from the submodules. This module imports nothing, as a served model has no file reader.

    options = create_options(PRICES, {"close": "PX"})
    with open_table(file, options, PRICES) as table:
        indices = resolve_columns(table, required=["date", "close"], optional=["ticker"])
        cells = read_columns(table, indices.values())
    closes = parse_numbers(cells[indices["close"]], file)

| Module | Public names |
|---|---|
| `aliases` | `ALIASES`: the column names of each role, for each kind of table |
| `schema` | `Schema`, `PRICES`, `WATCHLIST`, `create_options`. For news, see `data.news` |
| `options` | `ReadOptions`: the user's settings |
| `files` | `open_table`: any format, as a `Table`; with `is_raw`, as a grid |
| `table` | `Table`, `Row`, `RowErrors`, `format_cell` |
| `columns` | `resolve_columns`, `find_columns` (by name alone), `find_added_column`, |
| | `suggest_columns`, `normalise_column_name`, `describe_columns`, `format_names` |
| `cells` | One cell: `parse_text`, `parse_id`, `split_list`; `parse_column` |
| `dates` | `DateParser`, `DATE` |
| `labels` | `LabelParser`; `check_sentiment_column`, which refuses confidences, class numbers |
| | and counts; `find_confidence_labels` |
| `series` | Whole columns: `read_columns`, `is_missing`, `parse_distinct`, `parse_numbers`, |
| | `parse_scores`, `parse_timestamps` |
| `output` | `open_atomically` |

A parser of one cell raises `ValueError` with the cause. All else raises `InputError`, which also
names the file and the row. `limits` has the size limits.
"""
