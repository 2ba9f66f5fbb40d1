"""The box's own interface: its screens, menus and sounds, and what each button does."""
