"""/openapi.yaml and /docs, which works offline."""

from flask import Blueprint

blueprint = Blueprint("reference", __name__)
