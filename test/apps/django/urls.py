import json

from django.contrib import admin
from django.http import JsonResponse
from django.urls import path
from shop.models import Order


def add_note(request, id):
    return JsonResponse({"changed": Order.objects.filter(id=id).update(note=json.loads(request.body)["note"])})


urlpatterns = [
    path("api/orders/<int:id>/note", admin.site.admin_view(add_note)),
    path("admin/", admin.site.urls),
]
