"""Words for events, questions and figures. They are made when they are shown."""
