from pathlib import Path

WEB_FOLDER = Path(__file__).parent / "web"
