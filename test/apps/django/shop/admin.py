from django.contrib import admin

from .models import Customer, Line, Order


class LineInline(admin.TabularInline):
    model = Line
    extra = 1


@admin.register(Customer)
class CustomerAdmin(admin.ModelAdmin):
    search_fields = ["name"]


@admin.register(Order)
class OrderAdmin(admin.ModelAdmin):
    list_display = ["reference", "customer"]
    search_fields = ["reference", "customer__name"]
    autocomplete_fields = ["customer"]
    inlines = [LineInline]
