//! `Integer`, with the untyped literals that one more `impl` could make ambiguous.

use std::collections::HashSet;

use latticewalk::{ErrorKind, Integer};

const TWO_TO_THE_128: &str = "340282366920938463463374607431768211456";

#[test]
fn literals_need_no_type() {
    let two = Integer::from(2);
    assert_eq!(Integer::from(1), Integer::ONE);
    assert_eq!(Integer::default(), Integer::ZERO);
    assert!(two == 2.into());
    assert!(Some(&two) == Some(&2.into()));
    assert!(two < 3.into());
    assert!(two == "2".parse().unwrap());
    assert!(two != Default::default());
    assert_eq!(two.clone() + 3.into(), 5.into());
    assert_eq!(two.clone() - 3.into(), (-1).into());
    assert_eq!(two.clone() * 3.into(), 6.into());
    assert_eq!(two.clone() ^ 3.into(), 1.into());
    assert_eq!(-two, (-2).into());
}

#[test]
fn references_have_the_operators_too() {
    let (six, three) = (&Integer::from(6), &Integer::from(3));
    let results = [six + three, six - three, six * three, six ^ three, -six];
    assert_eq!(results, [9, 3, 18, 5, -6].map(Integer::from));
    assert!(six == &6.into());
}

#[test]
fn primitives_convert_whole() {
    assert_eq!(Integer::from(true), Integer::ONE);
    assert_eq!(Integer::from(i32::MIN).to_i64(), Some(-(1 << 31)));
    assert_eq!(Integer::from(u32::MAX).to_i64(), Some((1 << 32) - 1));
    assert_eq!(Integer::from(7_usize).to_i64(), Some(7));
    assert_eq!(Integer::from(i64::MIN).to_i64(), Some(i64::MIN));
    assert_eq!(Integer::from(u64::MAX).to_i64(), None);
    assert_eq!(Integer::from(u64::MAX).to_i128(), Some((1 << 64) - 1));
    assert_eq!(Integer::from(i128::MIN).to_i128(), Some(i128::MIN));
    assert_eq!(Integer::from(u128::MAX).to_i128(), None);
}

#[test]
fn large_numbers_are_exact() {
    let large = Integer::from(u128::MAX) + Integer::ONE;
    assert_eq!(large.to_string(), TWO_TO_THE_128);
    assert_eq!(TWO_TO_THE_128.parse(), Ok(large.clone()));
    assert_eq!((large.bits(), Integer::from(-8).bits(), Integer::ZERO.bits()), (129, 4, 0));
    assert_eq!(large.to_f64(), (1_u128 << 127) as f64 * 2.0);
    assert_eq!("9".repeat(400).parse::<Integer>().unwrap().to_f64(), f64::INFINITY);
    assert!(-&large < i64::MIN.into() && large > i64::MAX.into());
    assert!(HashSet::from([Integer::ONE]).contains(&(&large - &u128::MAX.into())));
}

#[test]
fn division_is_euclidean() {
    for (dividend, divisor, quotient, remainder) in [(7, 2, 3, 1), (-7, 2, -4, 1), (-7, -2, 4, 1)] {
        let dividend = Integer::from(dividend);
        assert_eq!(dividend.checked_div_euclid(&divisor.into()), Some(quotient.into()));
        assert_eq!(dividend.checked_rem_euclid(&divisor.into()), Some(remainder.into()));
    }
    assert_eq!(Integer::ONE.checked_div_euclid(&Integer::ZERO), None);
    assert_eq!(Integer::ONE.checked_rem_euclid(&Integer::ZERO), None);
}

#[test]
fn text_is_decimal() {
    assert_eq!("+12".parse(), Ok(Integer::from(12)));
    assert_eq!("-12".parse(), Ok(Integer::from(-12)));
    for text in ["", "1.5", "0x10", "1_000"] {
        assert_eq!(text.parse::<Integer>().unwrap_err().kind(), ErrorKind::Invalid, "{text}");
    }
    let twelve = Integer::from(12);
    assert_eq!(format!("{twelve:4}|{twelve:<4}|{twelve:+04}|{twelve:?}"), "  12|12  |+012|12");
}
