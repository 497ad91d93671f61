//! Small mistakes in well-formed mask code. The result is still a program with one right answer,
//! and it looks almost like one that needs nothing of its wave.

use fastrand::Rng;

use super::waves::MASKS;

/// A word may become another of its family.
const FAMILIES: &[&[&str]] = &[
    &["s_and_b.m", "s_or_b.m", "s_xor_b.m", "s_andn2_b.m", "s_orn2_b.m", "s_xnor_b.m"],
    &["s_and_saveexec_b.m", "s_or_saveexec_b.m", "s_xor_saveexec_b.m", "s_andn2_saveexec_b.m", "s_andn1_wrexec_b.m"],
    &["s_mov_b.m", "s_not_b.m", "s_cmov_b.m"],
    &["s_cbranch_execz", "s_cbranch_execnz", "s_cbranch_vccz", "s_cbranch_vccnz", "s_cbranch_scc0", "s_cbranch_scc1"],
];

fn is_label(line: &str) -> bool {
    line.ends_with(':')
}

fn is_mask(word: &str) -> bool {
    word.starts_with(['M', 'E', 'V'])
}

/// Changes one line that has to do with masks or control, if there is any.
pub(super) fn mutate(lines: &mut Vec<String>, random: &mut Rng) {
    let steers = |line: &String| is_label(line) || line.contains("branch") || line.split(' ').any(is_mask);
    let Some(at) = random.choice((0..lines.len()).filter(|&at| steers(&lines[at])).collect::<Vec<_>>()) else { return };
    let mut words: Vec<_> = lines[at].split(' ').map(|word| word.trim_end_matches(',').to_owned()).collect();
    let family = FAMILIES.iter().find(|family| family.contains(&&*words[0]));
    let mask = random.choice((1..words.len()).filter(|&index| is_mask(&words[index])).collect::<Vec<_>>());
    let label = random.choice(lines.iter().filter(|line| is_label(line)).collect::<Vec<_>>());
    match (random.u32(..7), family, mask, label) {
        (0 | 1, Some(family), ..) => words[0] = family[random.usize(..family.len())].into(),
        (2 | 3, _, Some(index), _) => {
            let other = format!("M{}", random.u32(..MASKS));
            let choices = ["EXEC", "VCC", &other, &other, "0", "-1"];
            // Only a scalar instruction's sources may be constants.
            let count = if index > 1 && words[0].starts_with("s_") { choices.len() } else { choices.len() - 2 };
            words[index] = choices[random.usize(..count)].into();
        }
        (2, .., Some(label)) if words[0].contains("branch") => words[1] = label.trim_end_matches(':').into(),
        (4, ..) if !is_label(&lines[at]) => return drop(lines.remove(at)),
        _ => {
            let line = lines.remove(at);
            return lines.insert(at.saturating_add_signed(random.isize(-3..=3)).min(lines.len()), line);
        }
    }
    lines[at] = format!("{} {}", words[0], words[1..].join(", "));
}
