"""Everything an annotator meets: links, seats, tasks and stored answers."""
