import sys

from django.core.handlers.wsgi import WSGIHandler
from django.urls import reverse

from lexeval.startup import set_up_django

# After a query, a thread waits this long for the GIL, often while it holds the lock on a study's
# seats. With the default of 5 ms, a burst of arrivals would queue on that lock.
sys.setswitchinterval(0.0005)
set_up_django()
reverse("health")  # Imports every view now, so that the first annotator does not wait for it.
application = WSGIHandler()
