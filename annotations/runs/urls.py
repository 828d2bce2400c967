from django.urls import path

from annotations.runs.views import batches, outputs, playground, summaries, uploads

app_name = "runs"
urlpatterns = [
    path("datasets/<int:pk>/runs/", outputs.list_runs, name="list"),
    path("datasets/<int:pk>/runs/new/", batches.create_batch, name="batch_create"),
    path("datasets/<int:pk>/runs/upload/", uploads.upload_run, name="upload"),
    path("runs/drafts/<int:pk>/", uploads.OutputsPreviewView.as_view(), name="preview"),
    path("datasets/<int:pk>/runs/compare/", outputs.compare_runs, name="compare"),
    path("datasets/<int:pk>/leaderboard/", summaries.show_leaderboard, name="leaderboard"),
    path("datasets/<int:pk>/coverage/", summaries.show_coverage, name="coverage"),
    path("batches/<int:pk>/", batches.show_batch, name="batch"),
    path("batches/<int:pk>/cancel/", batches.cancel_batch, name="batch_cancel"),
    path("batches/<int:pk>/retry/", batches.retry_batch, name="batch_retry"),
    path("runs/<int:pk>/", outputs.show_run, name="run"),
    path("runs/<int:pk>/download/", outputs.download_run, name="download"),
    path("runs/<int:pk>/delete/", outputs.remove_run, name="delete"),
    path("outputs/<int:pk>/", outputs.show_output, name="output"),
    path("playground/", playground.show_playground, name="playground"),
    path("playground/<int:pk>/", playground.show_trial, name="trial"),
]
