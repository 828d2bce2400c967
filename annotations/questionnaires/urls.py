from django.urls import path

from annotations.questionnaires.views import annotator, monitor, preview

app_name = "questionnaires"
urlpatterns = [
    path("answers/", annotator.answer, name="answer"),
    path("a/<slug:token>/", annotator.enter, name="enter"),
    path("studies/<int:pk>/preview/", preview.preview, name="preview"),
    path("datasets/<int:pk>/task-preview/", preview.preview_task, name="task_preview"),
    path("studies/<int:pk>/monitor/", monitor.monitor, name="monitor"),
    path("studies/<int:pk>/monitor/flags/", monitor.flags, name="flags"),
    path("studies/<int:pk>/monitor/prolific/", monitor.upload_submissions, name="submissions"),
    path("studies/<int:pk>/links.csv", monitor.download_links, name="links"),
    path("studies/<int:pk>/annotators/<int:annotator_pk>/", monitor.review, name="review"),
    path("studies/<int:pk>/simulate/", monitor.simulate, name="simulate"),
]
