//! The engine's value readers. `None` means that the setting keeps the value it had.

use super::line::{is_space, trim};

pub fn boolean(text: &str) -> Option<bool> {
    match text.bytes().next()?.to_ascii_uppercase() {
        b'Y' | b'T' | b'1' => Some(true),
        b'N' | b'F' | b'0' => Some(false),
        _ => None,
    }
}

/// Whether the text is a yes or no to a person as well as to the engine.
pub fn is_plain_boolean(text: &str) -> bool {
    ["yes", "no", "true", "false", "1", "0", "y", "n"]
        .iter()
        .any(|word| word.eq_ignore_ascii_case(text))
}

pub fn yes_no(value: bool) -> &'static str {
    if value { "yes" } else { "no" }
}

/// Hexadecimal after `$` or before `h`; otherwise decimal, where no digits mean 0.
pub fn integer(text: &str) -> Option<i32> {
    match text.strip_prefix('$') {
        Some(digits) => hexadecimal(digits),
        None if text.ends_with(['h', 'H']) => hexadecimal(text),
        None => Some(decimal(text)),
    }
}

/// Whether the whole text is a number in one of the spellings that [`integer`] reads.
pub fn is_plain_integer(text: &str) -> bool {
    match text.strip_prefix('$').or_else(|| text.strip_suffix(['h', 'H'])) {
        // A word such as "each" is hexadecimal only by accident.
        Some(digits) => {
            u32::from_str_radix(digits, 16).is_ok()
                && text.bytes().any(|byte| byte.is_ascii_digit() || byte == b'$')
        }
        None => text.parse::<i32>().is_ok(),
    }
}

fn skip_space(text: &str) -> &str {
    &text[text.bytes().take_while(|&byte| is_space(byte)).count()..]
}

fn split_sign(text: &str) -> (bool, &str) {
    let text = skip_space(text);
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

pub fn hexadecimal(text: &str) -> Option<i32> {
    let (negative, text) = split_sign(text);
    let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).unwrap_or(text);
    let value = digits
        .chars()
        .map_while(|digit| digit.to_digit(16))
        .reduce(|sum, digit| (sum << 4) | digit)? as i32;
    Some(if negative { value.wrapping_neg() } else { value })
}

/// The leading decimal number and the text after it.
pub fn split_decimal(text: &str) -> Option<(i32, &str)> {
    let (negative, text) = split_sign(text);
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let size =
        digits.bytes().fold(0i64, |sum, digit| (sum * 10 + i64::from(digit - b'0')).min(1 << 40));
    let value = if negative { -size } else { size };
    (!digits.is_empty()).then_some((value.clamp(i32::MIN.into(), i32::MAX.into()) as i32, rest))
}

/// The leading decimal number, or 0.
pub fn decimal(text: &str) -> i32 {
    split_decimal(text).map_or(0, |(value, _)| value)
}

/// The leading number, with its fraction and exponent, and the text after it.
pub fn split_float(text: &str) -> Option<(f64, &str)> {
    let text = skip_space(text);
    let bytes = text.as_bytes();
    let after = |at: usize, marks: &[u8]| {
        at + usize::from(bytes.get(at).is_some_and(|byte| marks.contains(byte)))
    };
    let after_digits =
        |at: usize| at + bytes[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = after_digits(after(after_digits(after(0, b"+-")), b"."));
    if after(end, b"eE") > end {
        let exponent = after(end + 1, b"+-");
        if after_digits(exponent) > exponent {
            end = after_digits(exponent);
        }
    }
    Some((text[..end].parse().ok()?, &text[end..]))
}

/// Read at single precision; a `%` anywhere divides by 100.
pub fn float(text: &str) -> Option<f64> {
    let (number, rest) = split_float(text)?;
    let number = f64::from(number as f32);
    Some(if rest.contains('%') { number / 100.0 } else { number })
}

pub fn is_plain_float(text: &str) -> bool {
    split_float(text).is_some_and(|(_, rest)| matches!(trim(rest), "" | "%" | "f"))
}

/// The first `limit` bytes, without splitting a character.
pub fn cut(text: &str, limit: usize) -> &str {
    &text[..text.floor_char_boundary(limit)]
}

/// A string as a reader with a buffer of `limit` bytes gets it.
pub fn string(text: &str, limit: usize) -> &str {
    trim(cut(text, limit))
}

/// The items of a list. Empty ones vanish, and none is trimmed.
pub fn items(text: &str) -> impl Iterator<Item = &str> + Clone {
    // Items are short, and `str::split` takes longer to set up its search than to make it.
    let mut start = 0;
    let items = text.as_bytes().split(|&byte| byte == b',').map(move |item| {
        start += item.len() + 1;
        &text[start - 1 - item.len()..start - 1]
    });
    items.filter(|item| !item.is_empty())
}

pub fn is_none(name: &str) -> bool {
    name.eq_ignore_ascii_case("none") || name.eq_ignore_ascii_case("<none>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn booleans_go_by_their_first_character() {
        let read = ["10", "01", "none", "True", "on", "off", "2", "-1"].map(boolean);
        assert_eq!(
            read,
            [Some(true), Some(false), Some(false), Some(true), None, None, None, None]
        );
    }

    #[test]
    fn integers_stop_at_the_first_other_character() {
        let read = ["12abc", "1.9", "50%", "010", "1,000", "abc", ".5", "0x1F", "-7"]
            .map(|text| integer(text).unwrap());
        assert_eq!(read, [12, 1, 50, 10, 1, 0, 0, 0, -7]);
        let read = ["$1F", "1Fh", "each", "$zz", "high"].map(integer);
        assert_eq!(read, [Some(31), Some(31), Some(3756), None, None]);
    }

    #[test]
    fn floats_have_single_precision() {
        let read = [".5", "50%", "2.5e1", "1,5", "3e", "abc", "%50", "."].map(float);
        assert_eq!(
            read,
            [Some(0.5), Some(0.5), Some(25.0), Some(1.0), Some(3.0), None, None, None]
        );
        assert_eq!(float(".7"), Some(f64::from(0.7f32)));
    }
}
