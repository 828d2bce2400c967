from django import forms


class TopUpForm(forms.Form):
    judgements_per_item = forms.IntegerField(
        label="More judgements per item", min_value=1, max_value=1000, initial=1
    )
    group = forms.CharField(required=False)


class StudyFileForm(forms.Form):
    file = forms.FileField(
        label="Study file",
        help_text="Its systems are matched to this dataset's runs by label. No path in it is read.",
    )
