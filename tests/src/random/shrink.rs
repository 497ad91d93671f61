//! Makes a failing program as small as it will get.

use super::{Sample, Verdict};

/// Returns a test in the syntax of `tests/programs`, headed by what goes wrong.
pub fn shrink(sample: Sample, judge: impl Fn(&Sample) -> Verdict) -> String {
    // A wrong result must not turn into some error on the way.
    let kind = |sample: &Sample| match judge(sample) {
        Verdict::Failed { why, .. } => Some(why.split(':').next().map(str::to_owned)),
        _ => None,
    };
    let original = kind(&sample);
    let sample = smallest(sample, |candidate| kind(candidate) == original);
    match judge(&sample) {
        Verdict::Failed { answer, why } => {
            why.lines().map(|line| format!("; {line}\n")).collect::<String>() + &sample.as_test(&answer)
        }
        _ => format!("; This failed only once.\n{}", sample.as_test(&Default::default())),
    }
}

fn smallest(mut sample: Sample, still_fails: impl Fn(&Sample) -> bool) -> Sample {
    loop {
        let before = sample.clone();
        let attempt = |sample: &mut Sample, change: &dyn Fn(&mut Sample)| {
            let mut candidate = sample.clone();
            change(&mut candidate);
            if candidate != *sample && still_fails(&candidate) {
                *sample = candidate;
            }
        };
        // From the end, because a line's uses must go before it can.
        for length in [16, 8, 4, 3, 2, 1] {
            for end in (length..=sample.lines.len()).rev().step_by(length.div_ceil(4)) {
                attempt(&mut sample, &|sample| {
                    if end <= sample.lines.len() {
                        sample.lines.drain(end - length..end);
                    }
                });
            }
        }
        attempt(&mut sample, &|sample| sample.groups = 1);
        for threads in [64, 32, 16, 8, 4, 2, 1] {
            attempt(&mut sample, &|sample| sample.threads = sample.threads.min(threads));
        }
        if sample == before {
            return sample;
        }
    }
}
