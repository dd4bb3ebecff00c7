//! The engine's value readers. `None` means that the setting keeps the value it had.

use super::line::{is_space, trim};

const PLAIN_BOOLEANS: [&str; 8] = ["yes", "no", "true", "false", "1", "0", "y", "n"];
/// Past every `i32`, yet so small that one more digit cannot overflow.
const HUGE: i64 = 1 << 40;

/// A yes or a no, by its first character alone.
pub fn boolean(text: &str) -> Option<bool> {
    match text.bytes().next()?.to_ascii_uppercase() {
        b'Y' | b'T' | b'1' => Some(true),
        b'N' | b'F' | b'0' => Some(false),
        _ => None,
    }
}

/// Whether the text is a yes or no to a person as well as to the engine.
pub fn is_plain_boolean(text: &str) -> bool {
    PLAIN_BOOLEANS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// A boolean as we write it.
pub fn yes_no(value: bool) -> &'static str {
    if value { "yes" } else { "no" }
}

/// Hexadecimal after `$` or before `h`; otherwise decimal, where no digits mean 0.
pub fn integer(text: &str) -> Option<i32> {
    if let Some(digits) = text.strip_prefix('$') {
        hexadecimal(digits)
    } else if text.ends_with(['h', 'H']) {
        hexadecimal(text)
    } else {
        Some(decimal(text))
    }
}

/// Whether the whole text is a number in one of the spellings that [`integer`] reads.
pub fn is_plain_integer(text: &str) -> bool {
    if let Some(digits) = text.strip_prefix('$') {
        return u32::from_str_radix(digits, 16).is_ok();
    }
    if let Some(digits) = text.strip_suffix(['h', 'H']) {
        // A word such as "each" is hexadecimal only by accident.
        let has_numeral = digits.bytes().any(|byte| byte.is_ascii_digit());
        return has_numeral && u32::from_str_radix(digits, 16).is_ok();
    }
    text.parse::<i32>().is_ok()
}

fn skip_space(text: &str) -> &str {
    let length = text.bytes().take_while(|&byte| is_space(byte)).count();
    &text[length..]
}

/// A number's text, taken apart after its sign.
struct SignedText<'a> {
    is_negative: bool,
    unsigned: &'a str,
}

fn split_sign(text: &str) -> SignedText<'_> {
    let text = skip_space(text);
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    SignedText { is_negative: text.starts_with('-'), unsigned }
}

/// The offset after the digits that stand at `start`, if there are any.
fn skip_digits(bytes: &[u8], start: usize) -> usize {
    start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The offset after the byte at `start` if that is one of `signs`, and otherwise `start`.
fn skip_one_of(signs: &[u8], bytes: &[u8], start: usize) -> usize {
    let is_there = bytes.get(start).is_some_and(|byte| signs.contains(byte));
    if is_there { start + 1 } else { start }
}

/// The offset after the exponent that stands at `start`. An `e` without digits is none.
fn skip_exponent(bytes: &[u8], start: usize) -> usize {
    if !matches!(bytes.get(start), Some(b'e' | b'E')) {
        return start;
    }
    let digits_start = skip_one_of(b"+-", bytes, start + 1);
    let end = skip_digits(bytes, digits_start);
    if end > digits_start { end } else { start }
}

/// The leading hexadecimal number, of which only the last eight digits count.
fn hexadecimal(text: &str) -> Option<i32> {
    let SignedText { is_negative, unsigned } = split_sign(text);
    let text = unsigned.strip_prefix("0x").or(unsigned.strip_prefix("0X")).unwrap_or(unsigned);
    let digits = text.chars().map_while(|digit| digit.to_digit(16));
    let value = digits.reduce(|sum, digit| (sum << 4) | digit)? as i32;
    Some(if is_negative { value.wrapping_neg() } else { value })
}

/// The leading decimal number and the text after it.
pub fn split_decimal(text: &str) -> Option<(i32, &str)> {
    let SignedText { is_negative, unsigned } = split_sign(text);
    let (digits, rest) = unsigned.split_at(skip_digits(unsigned.as_bytes(), 0));
    if digits.is_empty() {
        return None;
    }
    let mut size = 0;
    for digit in digits.bytes() {
        size = HUGE.min(size * 10 + i64::from(digit - b'0'));
    }
    let value = if is_negative { -size } else { size };
    Some((value.clamp(i32::MIN.into(), i32::MAX.into()) as i32, rest))
}

/// The leading decimal number, or 0.
pub fn decimal(text: &str) -> i32 {
    split_decimal(text).map_or(0, |(value, _)| value)
}

/// The leading number, with its fraction and exponent, and the text after it.
pub fn split_float(text: &str) -> Option<(f64, &str)> {
    let text = skip_space(text);
    let bytes = text.as_bytes();
    let mut end = skip_one_of(b"+-", bytes, 0);
    end = skip_digits(bytes, end);
    end = skip_one_of(b".", bytes, end);
    end = skip_digits(bytes, end);
    end = skip_exponent(bytes, end);
    let (number, rest) = text.split_at(end);
    Some((number.parse().ok()?, rest))
}

/// Read at single precision; a `%` anywhere divides by 100.
pub fn float(text: &str) -> Option<f64> {
    let (number, rest) = split_float(text)?;
    let number = f64::from(number as f32);
    Some(if rest.contains('%') { number / 100.0 } else { number })
}

/// Whether the whole text is a number, but for a `%` or an `f` after it.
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
        let end = start + item.len();
        let item = &text[start..end];
        start = end + 1;
        item
    });
    items.filter(|item| !item.is_empty())
}

/// Whether a name is one of the engine's two words for no object.
pub fn is_none(name: &str) -> bool {
    name.eq_ignore_ascii_case("none") || name.eq_ignore_ascii_case("<none>")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn booleans_go_by_their_first_character() {
        for text in ["10", "True"] {
            assert_eq!(boolean(text), Some(true), "{text}");
        }
        for text in ["01", "none"] {
            assert_eq!(boolean(text), Some(false), "{text}");
        }
        for text in ["on", "off", "2", "-1"] {
            assert_eq!(boolean(text), None, "{text}");
        }
    }

    #[test]
    fn integers_stop_at_the_first_other_character() {
        let cases = [
            ("12abc", Some(12)),
            ("1.9", Some(1)),
            ("50%", Some(50)),
            ("010", Some(10)),
            ("1,000", Some(1)),
            ("abc", Some(0)),
            (".5", Some(0)),
            ("0x1F", Some(0)),
            ("-7", Some(-7)),
            ("$1F", Some(31)),
            ("1Fh", Some(31)),
            ("each", Some(3756)),
            ("$zz", None),
            ("high", None),
        ];
        for (text, expected) in cases {
            assert_eq!(integer(text), expected, "{text}");
        }
    }

    #[test]
    fn floats_have_single_precision() {
        let cases = [
            (".5", Some(0.5)),
            ("50%", Some(0.5)),
            ("2.5e1", Some(25.0)),
            ("1,5", Some(1.0)),
            ("3e", Some(3.0)),
            (".7", Some(f64::from(0.7f32))),
            ("abc", None),
            ("%50", None),
            (".", None),
        ];
        for (text, expected) in cases {
            assert_eq!(float(text), expected, "{text}");
        }
    }
}
