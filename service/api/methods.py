"""/v1/methods"""

from flask import Blueprint, Response

from service.api.catalogue import described_methods
from service.api.responses import json_response

blueprint = Blueprint("methods", __name__)


@blueprint.get("/v1/methods")
def list_methods() -> Response:
    return json_response({"methods": described_methods()})
