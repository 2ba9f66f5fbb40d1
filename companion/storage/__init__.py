"""Everything that the box keeps on disk. All SQL is here.

Saving:    store (the write queue), database (connections), schema, files, startup
Tables:    rows (games and logs), summaries, templates, results, receipts,
           memory_table and its cache key_values, language_note
Damage:    repair (the spare copy, and rebuilding), which uses salvage; toml_copies
Backups:   backup (writes one), unpacking (reads one), pending_restore (swaps it in),
           taught_dice (their part of one)
Games out: history, evenings and totals (queries),
           exports (CSV, BG Stats), record (JSON Lines), record_file
Libraries: libraries (card and board files), toml_patch
"""
