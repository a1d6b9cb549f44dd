project('answer', 'c')
import('python').find_installation(pure: false).extension_module('answer', '../setuptools/answer.c', install: true)
