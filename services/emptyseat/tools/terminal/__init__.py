"""Tables in a terminal: `play`, and the story that `demo` tells."""
