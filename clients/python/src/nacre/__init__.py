"""Multi-omics analysis on a Nacre server, from data frames to data frames.

client = nacre.Client()
job = client.run("joint", layers={"mrna": mrna, "protein": protein}, clinical=clinical)
job.table("subtypes")
"""

from .client import Client, Dataset
from .errors import JobFailed, NacreError, Refused, Unreachable
from .job import Figure, Job
from .notes import Note

__all__ = ["Client", "Dataset", "Figure", "Job", "JobFailed", "NacreError", "Note", "Refused", "Unreachable"]
