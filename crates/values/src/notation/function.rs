//! The functions that an expression may call, under CGSuite's names.

use crate::{Calculator, UpStar, Value, ValueError};

type Apply = fn(&mut Calculator, Value, Value) -> Result<Value, ValueError>;

/// A function of one or two values. One of one value ignores its second.
#[derive(Clone, Copy, Debug)]
pub(super) struct Function {
    pub name: &'static str,
    pub arguments: usize,
    pub apply: Apply,
}

const fn function(name: &'static str, arguments: usize, apply: Apply) -> Function {
    Function { name, arguments, apply }
}

pub(super) const FUNCTIONS: [Function; 11] = [
    function("Tiny", 1, |own, game, _| tiny(own, game)),
    function("Miny", 1, |own, game, _| Ok(-tiny(own, game)?)),
    function("Cool", 2, |own, game, tax| {
        let tax = tax.as_number().ok_or(ValueError::Undefined("a game is cooled by a number"))?;
        own.cool(game, tax)
    }),
    function("Heat", 2, Calculator::heat),
    function("Freeze", 1, |own, game, _| {
        let temperature = own.thermograph(game)?.temperature();
        if game.is_number() { Ok(game) } else { own.cool(game, temperature) }
    }),
    function("Mean", 1, |own, game, _| Ok(own.thermograph(game)?.mean().into())),
    function("Temperature", 1, |own, game, _| Ok(own.thermograph(game)?.temperature().into())),
    function("Rcf", 1, |own, game, _| own.reduced(game)),
    function("AtomicWeight", 1, |own, game, _| own.atomic_weight(game)),
    function("PowTo", 2, |own, game, exponent| Ok(powers_up_to(own, game, exponent)?[1])),
    function("Pow", 2, |own, game, exponent| {
        let [fewer, all] = powers_up_to(own, game, exponent)?;
        own.sum(all, -fewer)
    }),
];

fn tiny(calculator: &mut Calculator, game: Value) -> Result<Value, ValueError> {
    let threat = calculator.game(&mut vec![Value::ZERO], &mut vec![-game])?;
    calculator.game(&mut vec![Value::ZERO], &mut vec![threat])
}

/// For a game `G = {0|H}`, the sum of its powers below `exponent`, and up to it.
fn powers_up_to(
    calculator: &mut Calculator,
    game: Value,
    exponent: Value,
) -> Result<[Value; 2], ValueError> {
    let exponent = exponent.as_number().and_then(|number| number.as_integer());
    let exponent = exponent.filter(|exponent| (1..=UpStar::MOST.into()).contains(exponent));
    let [lefts, rights] = calculator.store().sorted_options(game);
    let (Some(exponent), [Value::ZERO], &[right]) = (exponent, &lefts[..], &rights[..]) else {
        return Err(ValueError::Undefined(
            "a power takes a game of the form {0|H}, and an integer from 1 to 100000",
        ));
    };
    (0..exponent).try_fold([Value::ZERO; 2], |[_, fewer], _| {
        Ok([fewer, calculator.game(&mut vec![fewer], &mut vec![right])?])
    })
}
