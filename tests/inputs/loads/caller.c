void launch(void);

int main(void)
{
    launch();
}
