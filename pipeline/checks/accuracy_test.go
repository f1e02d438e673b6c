package checks

import "testing"

func TestAccuracyFollowsFromItsCounts(t *testing.T) {
	const counts = "Test|TP|FP|FN|TN|Sensitivity (%)|Specificity (%)\n"
	const crossed = "Dip test|Blight present|Blight absent\nPositive|45|10\nNegative|5|90 ¶ "
	expect(t, "accuracy",
		"++ "+counts+"Dip|45|10|5|90|90.0|90.0",
		"-+ "+counts+"Dip|45|10|5|90|81.8|90.0",
		"+- With 45 true positives, 5 false negatives, 80 true negatives and 20 false positives, sensitivity was 90% and specificity 94%.",
		"++ "+crossed+"The dip test had a sensitivity of 90% and a specificity of 90%.",
		"q+ "+crossed+"The dip test had a sensitivity of 97% and a specificity of 90%.",
	)
}

func TestMeasuresOfAccuracyFollowFromEachOther(t *testing.T) {
	const models = "Model|P|R|F1\nElm|80.0|60.0|68.6\nOak|70.0|90.0|78.8\n"
	expect(t, "accuracy",
		"++- "+models+"Ours|82.0|74.0|81.3",
		"++ "+models+"Macro average|82.0|74.0|71.3",
		"0 Model|Precision|Recall|F1-score\nElm|0.80|0.60|0.63\nOak|0.70|0.90|0.74",
		"+ Metric|Elm\nPrecision|0.80\nRecall|0.60\nF1 score|0.69",
		"q The tagger reached a precision of 0.71, a recall of 0.64 and an F1 of 0.78.",
		"+ It achieved 80.0% precision, 60.0% recall and 68.6% F1.",
		"+ Precision, recall and F1-score were 0.80, 0.60 and 0.69, respectively.",
		"q Sensitivity was 80% (95% CI 70–88) and specificity 90% (95% CI 84–95), giving a positive likelihood ratio of 4.1.",
		"+ Sensitivity was 80%, specificity 90% and the negative likelihood ratio 0.22.",
		"q The sensitivity, specificity and accuracy of the scan were 82.0%, 76.0% and 91.0%, respectively.",
		"++ The sensitivity, specificity, PPV, NPV and accuracy were 90.0%, 90.0%, 81.8%, 94.7% and 90.0%.",
		"0 The pooled sensitivity was 0.80, specificity 0.90 and PLR 5.9.",
		"0 Sensitivity ranged from 60% to 80%, specificity from 70% to 75% and accuracy from 90% to 95%.",
		"0 Precision was 0.7 and 0.9, recall 0.6 and 0.9, and F1 0.9 and 0.6.",
	)
}
