"""The box's face: menus, what each button means now, screens and sounds."""
