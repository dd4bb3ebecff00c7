//! Numbers and lists as a sentence has them.

/// "$3,300"
pub fn credits(amount: i64) -> String {
    let digits = amount.unsigned_abs().to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    let sign = if amount < 0 { "-" } else { "" };
    format!("{sign}${}", groups.join(","))
}

/// How many items a sentence names before it counts the rest.
pub const NAMED: usize = 3;

/// "A, B, C and 4 more", given the first few of `count` items.
pub fn first_of(first: &[impl AsRef<str>], count: usize) -> String {
    let named: Vec<&str> = first.iter().take(NAMED).map(AsRef::as_ref).collect();
    if count > named.len() {
        return format!("{} and {} more", named.join(", "), count - named.len());
    }
    all_of(&named)
}

/// "A, B and C", however many there are.
pub fn all_of(items: &[impl AsRef<str>]) -> String {
    let named: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match named.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => named.concat(),
    }
}

/// "A, B, C and 4 more", given them all.
pub fn some_of<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<T> = items.into_iter().collect();
    first_of(&items, items.len())
}

/// "1 team", "3 Titans"
pub fn plural(count: impl TryInto<i64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(i64::MAX);
    let is_invariant = ["s", "nfantry", "ircraft"].iter().any(|ending| noun.ends_with(ending));
    if count == 1 || is_invariant || !noun.ends_with(char::is_alphabetic) {
        return format!("{count} {noun}");
    }
    if let Some(stem) = noun.strip_suffix('y')
        && !stem.ends_with(['a', 'e', 'o', 'u'])
    {
        return format!("{count} {stem}ies");
    }
    format!("{count} {noun}s")
}

/// "12.5%" for 0.125
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
