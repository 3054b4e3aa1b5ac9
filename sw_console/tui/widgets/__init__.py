"""General widgets: menus, text boxes and bars."""
