use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use hanner::Number;
use proptest::prelude::*;

/// Fractions near every border of the small representation.
fn fraction() -> impl Strategy<Value = RBig> {
    let near = |powers: [u32; 5]| {
        (prop::sample::select(powers.to_vec()), -2..3_i128).prop_map(|(k, d)| (1_i128 << k) + d)
    };
    (near([0, 3, 32, 63, 64]), near([0, 2, 31, 32, 63]), any::<bool>()).prop_map(
        |(n, d, negative)| {
            RBig::from_parts(
                IBig::from(if negative { -n } else { n }),
                UBig::from(d.max(1) as u128),
            )
        },
    )
}

fn number(x: &RBig) -> Number {
    x.to_string().parse().unwrap()
}

proptest! {
    #![proptest_config(crate::seeded(4000))]

    #[test]
    fn machine_words_agree_with_big_numbers(a in fraction(), b in fraction()) {
        let (x, y) = (number(&a), number(&b));
        prop_assert_eq!([&x + &y, &x - &y, &x * &y, -&x], [&a + &b, &a - &b, &a * &b, -a.clone()].map(|r| number(&r)));
        prop_assert_eq!((x.cmp(&y), x.floor(), x.to_string()), (a.cmp(&b), a.floor().into(), a.to_string()));
        if !b.is_zero() {
            prop_assert_eq!(x.divide(&y).unwrap(), number(&(&a / &b)));
            let quotient = RBig::from((&a / &b).floor());
            prop_assert_eq!(x.divide_with_remainder(&y).unwrap(), (number(&quotient), number(&(&a - &quotient * &b))));
        }
        if let Some(decimal) = x.to_decimal(80) {
            prop_assert_eq!(decimal.parse::<Number>().unwrap(), x);
        }
    }
}

#[test]
fn malformed_numbers_are_refused() {
    for text in ["", "-", ".", "1/", "1/0", "1.2.3", "1e", "--1", "1/-2", "x"] {
        assert!(text.parse::<Number>().is_err(), "{text}");
    }
}
