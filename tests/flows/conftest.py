import pytest

from tests import newsroom
from tests.flows.running import content, make_report
from tests.minio import Minio


@pytest.fixture(autouse=True)
def _on_the_test_server(prefect_server):
    return prefect_server


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("corpus") / "news.jsonl"
    newsroom.write(path, newsroom.articles())
    return path


@pytest.fixture(scope="session")
def undisturbed(prefect_server, corpus, tmp_path_factory):
    """A folder with the `store` and `out` of a plain run on the corpus."""
    folder = tmp_path_factory.mktemp("undisturbed")
    make_report(corpus, folder)
    return folder


@pytest.fixture
def expected(undisturbed):
    return content(undisturbed / "out")


@pytest.fixture
def minio(tmp_path_factory, monkeypatch):
    """MinIO with an empty bucket `news`, and the usual AWS variables set."""
    import s3fs

    server = Minio(tmp_path_factory.mktemp("minio"))
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    s3fs.S3FileSystem.clear_instance_cache()
    try:
        server.start()
        s3fs.S3FileSystem().mkdir("news")
        yield server
    finally:
        server.stop()
        s3fs.S3FileSystem.clear_instance_cache()
