//! Finds the name that a user meant to type.

/// The one of `names` that `wrong` is most likely a slip for, if any is close. Case does not matter.
pub fn nearest_name<S: AsRef<str>>(wrong: &str, names: impl IntoIterator<Item = S>) -> Option<S> {
    // No name is longer, and the distance takes time in proportion to the length.
    let wrong = wrong.chars().take(64).collect::<String>().to_lowercase();
    let scored = names.into_iter().map(|name| (strsim::osa_distance(&wrong, &name.as_ref().to_lowercase()), name));
    let close = scored.filter(|(distance, name)| *distance <= name.as_ref().len().max(wrong.len()) / 2);
    close.min_by_key(|&(distance, _)| distance).map(|(_, name)| name)
}
