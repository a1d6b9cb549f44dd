! Compiled by a twin and by its original.
subroutine scale(values, count)
  use iso_c_binding
  integer(c_int) :: count
  real(c_double) :: values(count)
  values = sin(values) * huge(1.0) / 3.0_c_long_double
  print *, sum(values)
end subroutine
