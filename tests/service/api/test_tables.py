from benchmarks.tables import planted_groups, table_as_submission
from tests.support.http import TINY, TINY_JOB, assert_problem


def test_an_upload_is_described_and_given_back(api):
    response = api.upload_dune("/v1/tables")
    stored = response.json()
    assert response.status_code == 201
    assert (stored["shape"], stored["total"], stored["warnings"]) == ([30, 20], 685, [])
    assert stored["reading"]["layout"] == "wide"
    table = api.get(response.headers["Location"]).json()
    assert (table["row_labels"][0], table["values"][0][:3]) == ("Achimill", [1, 3, 0])
    assert api.get("/v1/tables").json()["tables"][0] == stored


def test_a_large_table_comes_back_sparse_and_whole(api):
    sent = table_as_submission(planted_groups(600, 30_000, 5, per_plot=10)[0])
    shown = api.get(api.post("/v1/tables", sent).json()["links"]["self"]).json()
    assert {name: shown[name] for name in sent} == sent


def test_a_table_in_use_is_kept_and_outlives_its_jobs(api):
    stored = api.post("/v1/tables", TINY).json()
    job = api.run(TINY_JOB | {"table": {"id": stored["id"]}})
    address = stored["links"]["self"]
    assert api.get(address).json()["expires"] >= job["expires"]
    assert_problem(api.delete(address), 409, job["id"])
    api.delete(job["links"]["self"])
    assert api.get(address).status_code == 200
    assert api.delete(address).status_code == 204
    assert_problem(api.get(address), 404)


def test_a_job_may_orient_a_table_that_was_stored_without(api):
    stored = api.post("/v1/tables", TINY | {"variables_in": None}).json()
    table = {"id": stored["id"], "variables_in": "columns"}
    result = api.run({"method": "rank_simple", "table": table})["result"]
    assert result["rankings"]["rows"] is None
    assert len(result["rankings"]["columns"]) == 3
    table["id"] = api.post("/v1/tables", TINY).json()["id"]
    refused = api.post("/v1/jobs", {"method": "rank_simple", "table": table})
    assert_problem(refused, 422, "rows", pointer="/table/variables_in")
