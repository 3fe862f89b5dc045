import pytest

from communications.money import names_money


@pytest.mark.parametrize(
    "text",
    [
        "Spent so far: 31,335,200 of a budget of 44,000,000.",
        "All is well. Forecast at completion: 44,447,092.",
        "## News\n- Payroll 27337000",
        "The salary is 5400.",
        "CAPEX rose to 4.5 billion in 2026.",
        "Year-one OPEX: 180M",
        "The price is 40,000-50,000.",
        "Cost variance: -450,000",
        "El presupuesto es de 44.000.000.",
        "Hemos gastado 4,2 millones.",
        "The cost is approx. 450,000.",
        "Sueldo: 1 200 000",
    ],
)
def test_a_large_number_beside_a_word_of_cost_is_money(text):
    assert names_money(text)


@pytest.mark.parametrize(
    "text",
    [
        "Year-one OPEX",
        "Year-one OPEX (SV-001-EXE-REP-0021-R0) is due on 11 January 2027.",
        "The budget for 2027-2028 is reviewed on 2027-01-11, 11/01/2027 or 11.01.2027.",
        "The cost of 3000-PU-1001 and of P1001A is under review.",
        "Cost performance (CPI) is 1.020 (green).",
        "Book it to cost centre 41000, under PO 4500012345 and ISO 55001.",
        "We spent 12,000 hours on training, and forecast 120,000 tpd.",
        "The budget is approved. 3,024 locations are loaded.",
        "- Budget estimate\n- 3024 locations are loaded",
        "12 of 14 budgets are approved.",
    ],
)
def test_years_dates_tags_and_quantities_are_not(text):
    assert not names_money(text)
