"""The page of the user's house rules."""

from fastapi import APIRouter

from hexside.server.club import Club


def house_rules_routes(club: Club) -> APIRouter:
    return APIRouter()
