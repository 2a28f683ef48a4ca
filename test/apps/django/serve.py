# Makes the database, then serves the site on a free port, which it prints.
import logging
import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
django.setup()

from django.contrib.auth.models import Group, User
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application
from shop.models import Customer, Order

call_command("migrate", run_syncdb=True, verbosity=0)
User.objects.create_superuser("admin", password="a-test-password")
User.objects.create_user("clerk")
for name in ["Editors", "Packers"]:
    Group.objects.create(name=name)
for index, name in enumerate(["Blue Harbour Ltd", "Green Hill Farm", "Green Lane Books", "한빛 상사"], 1):
    Order.objects.create(reference=f"A-{index}", customer=Customer.objects.create(name=name))

server = ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler)
server.set_app(StaticFilesHandler(get_wsgi_application()))
logging.disable(logging.WARNING)
print(server.server_port, flush=True)
server.serve_forever()
